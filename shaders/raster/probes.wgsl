// Finds overlaps of coplanar surfaces without making the rasteriser wait for the result of an atomic.
//
// A sparse lattice of pixels has a probe at its first sample. A probe sorts depths into coarse bins, and keeps the latest
// and the earliest triangle of the nearest bin. Where those differ, the latest one's cluster is contested: it is drawn again
// once the depths are final, and takes every sample at which it ties.

#include "scene/view.wgsl"

// Each row is shifted against the last, so that every row and column has probes.
fn shiftedColumn(pixel: vec2i) -> u32 {
    return u32(pixel.x + 3 * pixel.y);
}

fn isProbe(pixel: vec2i) -> bool {
    return shiftedColumn(pixel) % PROBE_SPACING == 0u;
}

fn probesPerRow() -> u32 {
    return (u32(view.tileSize.x) + PROBE_SPACING - 1u) / PROBE_SPACING;
}

fn probeIndex(pixel: vec2i) -> u32 {
    let p = vec2u(pixel - view.tileOrigin + stackOffset());
    return p.y * probesPerRow() + p.x / PROBE_SPACING;
}

// A bin is 256 floats wide, which is less than WIDEST_TIE. Bins start elsewhere at each probe, so that no two depths are
// parted at all of them. A front face needs no help against a back face, and has the nearer half of the bin.
fn depthBin(pixel: vec2i, depth: f32, isFront: bool) -> u32 {
    return ((bitcast<u32>(depth) + 13u * shiftedColumn(pixel)) & ~255u) | select(1u, 2u, isFront);
}
