// Reads forward shading's colours from `opaqueColor`, a ColorTarget that the module declares.

#include "scene/view.wgsl"

fn opaqueColors(pixel: vec2i) -> mat4x4f {
    let place = pixel - view.tileOrigin;
    let last = SAMPLES - 1u;
    return mat4x4f(
        textureLoad(opaqueColor, place, 0u), textureLoad(opaqueColor, place, min(1u, last)),
        textureLoad(opaqueColor, place, min(2u, last)), textureLoad(opaqueColor, place, last));
}
