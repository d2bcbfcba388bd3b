// Ambient occlusion is found on a grid of texels: one for each pixel, or in a large picture for each square of four. A
// texel stands for the first sample of its first pixel. The grid starts at the picture's corner, whatever the tile.

#include "effects/positions.wgsl"

fn texelOf(pixel: vec2i) -> vec2i {
    return pixel >> vec2u(view.occlusionShift);
}

fn pixelOf(texel: vec2i) -> vec2i {
    return max(texel << vec2u(view.occlusionShift), view.tileOrigin);
}

fn firstTexel() -> vec2i {
    return texelOf(view.tileOrigin);
}

fn lastTexel() -> vec2i {
    return texelOf(view.tileOrigin + view.tileSize - 1);
}

fn texelIndex(texel: vec2i) -> u32 {
    let place = texel - firstTexel();
    let counts = lastTexel() - firstTexel() + 1;
    return u32((i32(viewIndex) * counts.y + place.y) * counts.x + place.x);
}

// What is known of a texel's surface. Where there is none, the normal is zero.
struct Receiver {
    position: vec3f,
    // The share of the environment that it sees, before filtering.
    noisy: f32,
    normal: vec3f,
    filtered: f32,
}

// How far a point may be from a receiver's plane, and be on the same surface.
fn planeTolerance(position: vec3f) -> f32 {
    return 3.0 * pixelWidthAt(position) + roundingAt(position);
}
