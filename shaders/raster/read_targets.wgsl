// The hardware rasteriser's samples. A view that it does not draw has one empty texel here, and WGSL lets a load from
// beyond that give only the same or zero.

#include "scene/view.wgsl"

@group(0) @binding(16) var depthTarget: DepthTarget;
@group(0) @binding(17) var idTarget: IdTarget;

fn targetDepth(pixel: vec2i, sampleNumber: u32) -> f32 {
    return textureLoad(depthTarget, pixel - view.tileOrigin, sampleNumber);
}

fn targetId(pixel: vec2i, sampleNumber: u32) -> u32 {
    let halves = textureLoad(idTarget, pixel - view.tileOrigin, sampleNumber);
    return halves.x | (halves.y << 16u);
}
