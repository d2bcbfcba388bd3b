// The opaque surfaces of a tile, as the passes that compare neighbours see them. The module declares `visibility`.

#include "effects/positions.wgsl"
#include "raster/visibility.wgsl"
#include "scene/vectors.wgsl"
#include "section/cap_id.wgsl"

fn clampToTile(pixel: vec2i) -> vec2i {
    return clamp(pixel, view.tileOrigin, view.tileOrigin + view.tileSize - 1);
}

// 0 where there is no surface.
fn sampleDepth(pixel: vec2i, sampleNumber: u32) -> f32 {
    return bitcast<f32>(loadSample(pixel, sampleNumber).y);
}
