// The `native` resource table on a GPU.

#include "table/binding_arrays.wgsl"

fn tableLayerGrad(image: vec4u, samplerSlot: u32, uv: vec2f, layer: u32, ddx: vec2f, ddy: vec2f) -> vec4f {
    let filtering = tableSamplerIndex(samplerSlot);
    return textureSampleGrad(tableTextures[image.z], tableSamplers[filtering], uv, layer, ddx, ddy);
}
