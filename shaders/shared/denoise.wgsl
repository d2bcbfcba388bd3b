// The denoiser's network. A tensor has a plane for each group of four channels, whose pixels are four half floats.

// A layer of 3 x 3 convolutions and ReLU, for a band of rows.
struct Convolution {
    size: vec2i,
    firstRow: u32,
    // Among the matrices of 4 x 4 weights. Each CONVOLUTION_GROUPS outputs have one of biases, and then one for each group of
    // inputs, row, column and output.
    firstMatrix: u32,
    // Of the last layer's output, and of the skip connection. With the second, the first is of half the size.
    groups: u32,
    skipGroups: u32,
    // Whether it keeps only the largest of each 2 x 2 pixels.
    pools: u32,
}

// The groups of outputs that one thread finds, for 2 x 2 pixels.
const CONVOLUTION_GROUPS = 4u;
// The network halves a picture four times, so its sides are padded to a multiple of this.
const NETWORK_ALIGNMENT = 16u;
// The denoiser's error is estimated for squares of this many pixels a side.
const RISK_SIDE = 4u;
