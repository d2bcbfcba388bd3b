// The triangles that the hardware rasteriser is to draw. They are transformed and snapped already, so it needs no page.

#include "raster/coplanar.wgsl"
#include "raster/snap.wgsl"

// A vertex in clip space, and a word about its triangle.
struct HardwareCorner {
    x: f32,
    y: f32,
    z: f32,
    w: f32,
    word: u32,
}

// The words are its id; and the share, and then the amount, by which its depth may grow to tie with the nearest.
alias HardwareTriangle = array<HardwareCorner, 3>;

struct HardwareTriangles {
    count: atomic<u32>,
    peak: u32,
    // The first that the depth prepass has not drawn, and the end of those that are about to be drawn.
    first: u32,
    end: u32,
    items: array<HardwareTriangle>,
}

// The viewport is a square of this side around the middle of the tile. So a driver without a guard band does not clip
// what merely leaves the tile, which would move its edges.
override VIEWPORT_SIDE: f32 = 8192.0;

// Whether coplanar surfaces are ordered by rule. That takes a depth prepass.
override SETTLES_TIES: bool = false;

// How far the hardware's depths may be from the true plane. Clipping makes new corners, which it snaps.
fn hardwareSlack(depthSlope: vec2f, isSnapped: bool) -> f32 {
    return select(0.0, snappingSlack(depthSlope) * select(1.0, 0.0625, isSnapped), SETTLES_TIES);
}
