// Reads forward shading's depths from `opaqueDepth`, a DepthTarget that the module declares.

#include "scene/view.wgsl"

fn opaqueDepths(pixel: vec2i) -> vec4f {
    let place = pixel - view.tileOrigin;
    let last = SAMPLES - 1u;
    return vec4f(
        textureLoad(opaqueDepth, place, 0u), textureLoad(opaqueDepth, place, min(1u, last)),
        textureLoad(opaqueDepth, place, min(2u, last)), textureLoad(opaqueDepth, place, last));
}
