// An rgba32uint texture as an array of 16-byte rows, for stages that have no storage buffer to spare.

#include "shared/rows.wgsl"

fn rowAddress(row: u32) -> vec2u {
    return vec2u(row % ROWS_A_LINE, row / ROWS_A_LINE);
}
