// The point of a surface that a pixel shows, in a form that follows it into another pose.

#include "scene/view.wgsl"

struct SurfacePoint {
    // Of the triangle's corners.
    weights: vec3f,
    // One more than its id; 0 for the background.
    triangle: u32,
}

// In place of a triangle: `weights` is a position in the world.
const FIXED_POINT = 0xffffffffu;

// Points are kept for whole pictures, whatever the tiles.
fn pointIndex(pixel: vec2i, picture: u32) -> u32 {
    return u32((i32(picture) * view.size.y + pixel.y) * view.size.x + pixel.x);
}
