// For each bin, the records of the triangles that may touch it, in any order.
//
// A bin has one list for each thread that will read it, and takes them in turn, so they are equally long. The first item of
// each is in the bin, and the others are linked. Its count says where they end, so nothing else is ever cleared.

#include "scene/view.wgsl"

struct Bin {
    count: atomic<u32>,
    // The farthest depth of the nearest solid triangle that is known to cover it all.
    hiddenBelow: atomic<u32>,
    // Not about this bin: the array of bins also holds the list of those that are not empty.
    listed: u32,
    first: array<u32, BIN_PIXELS>,
    heads: array<atomic<u32>, BIN_PIXELS>,
}

struct Links {
    count: atomic<u32>,
    peak: atomic<u32>,
    // The length of that list.
    listedBins: atomic<u32>,
    unused: u32,
    // A record, and the next link.
    items: array<vec2u>,
}

@group(2) @binding(8) var<storage, read_write> bins: array<Bin>;
@group(2) @binding(9) var<storage, read_write> links: Links;

// The same two once they are filled. Loads that are not atomic can be cached, and be in flight together.
struct FilledBin {
    count: u32,
    hiddenBelow: u32,
    listed: u32,
    first: array<u32, BIN_PIXELS>,
    heads: array<u32, BIN_PIXELS>,
}

struct FilledLinks {
    count: u32,
    peak: u32,
    listedBins: u32,
    unused: u32,
    items: array<vec2u>,
}

@group(2) @binding(8) var<storage, read_write> filledBins: array<FilledBin>;
@group(2) @binding(9) var<storage, read_write> filledLinks: FilledLinks;

// Of the dispatch that draws the listed bins.
const BINS_IN_DISPATCH_ROW = 16u;

fn packPixel(pixel: vec2i) -> u32 {
    return u32(pixel.x) | (u32(pixel.y) << 16u);
}

fn unpackPixel(word: u32) -> vec2i {
    return vec2i(vec2u(word & 0xffffu, word >> 16u));
}

// The first pixel of the bin that holds this one.
fn binCorner(pixel: vec2i) -> vec2i {
    return ((pixel - view.tileOrigin) & vec2i(-i32(BIN_SIDE))) + view.tileOrigin;
}
