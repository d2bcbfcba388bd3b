// Bindful: a material's group holds its five core textures. Those of extensions come from the resource table.

#include "material/records.wgsl"

@group(1) @binding(1) var baseColorTexture: texture_2d<f32>;
@group(1) @binding(2) var baseColorSampler: sampler;
@group(1) @binding(3) var metallicRoughnessTexture: texture_2d<f32>;
@group(1) @binding(4) var metallicRoughnessSampler: sampler;
@group(1) @binding(5) var normalTexture: texture_2d<f32>;
@group(1) @binding(6) var normalSampler: sampler;
@group(1) @binding(7) var occlusionTexture: texture_2d<f32>;
@group(1) @binding(8) var occlusionSampler: sampler;
@group(1) @binding(9) var emissiveTexture: texture_2d<f32>;
@group(1) @binding(10) var emissiveSampler: sampler;

fn sampleRole(role: u32, slots: u32, uv: Uv) -> vec4f {
    switch role {
        case ROLE_BASE_COLOR: { return textureSampleGrad(baseColorTexture, baseColorSampler, uv.value, uv.ddx, uv.ddy); }
        case ROLE_METALLIC_ROUGHNESS: { return textureSampleGrad(metallicRoughnessTexture, metallicRoughnessSampler, uv.value, uv.ddx, uv.ddy); }
        case ROLE_NORMAL: { return textureSampleGrad(normalTexture, normalSampler, uv.value, uv.ddx, uv.ddy); }
        case ROLE_OCCLUSION: { return textureSampleGrad(occlusionTexture, occlusionSampler, uv.value, uv.ddx, uv.ddy); }
        case ROLE_EMISSIVE: { return textureSampleGrad(emissiveTexture, emissiveSampler, uv.value, uv.ddx, uv.ddy); }
        default: { return sampleSlots(slots, uv); }
    }
}
