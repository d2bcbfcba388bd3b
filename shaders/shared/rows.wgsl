// A RowTexture holds this many rows of 16 bytes in each of its lines. It is the widest texture of core WebGPU.
const ROWS_A_LINE = 8192u;
