// The resource table on wgpu-native's binding arrays. native.wgsl or native_cpu.wgsl adds `tableLayerGrad`.
//
// A record's z is an index into one of the arrays, and its w the layer that holds a 2D image. Element 0 of each array
// is the default, so a record of zeros needs no branch.

#include "table/records.wgsl"

@group(3) @binding(1) var tableTextures: binding_array<texture_2d_array<f32>>;
@group(3) @binding(2) var tableCubes: binding_array<texture_cube<f32>>;
@group(3) @binding(3) var tableSamplers: binding_array<sampler>;

fn tableSamplerIndex(samplerSlot: u32) -> u32 {
    return tableRecord(samplerSlot, TABLE_SAMPLER).z;
}

fn tableSampleGrad(textureSlot: u32, samplerSlot: u32, uv: vec2f, ddx: vec2f, ddy: vec2f) -> vec4f {
    let image = tableRecord(textureSlot, TABLE_2D);
    return tableLayerGrad(image, samplerSlot, uv, image.w, ddx, ddy);
}

fn tableSampleLevel(textureSlot: u32, samplerSlot: u32, uv: vec2f, level: f32) -> vec4f {
    let image = tableRecord(textureSlot, TABLE_2D);
    let filtering = tableSamplerIndex(samplerSlot);
    return textureSampleLevel(tableTextures[image.z], tableSamplers[filtering], uv, image.w, level);
}

fn tableSampleArrayGrad(textureSlot: u32, samplerSlot: u32, uv: vec2f, layer: u32, ddx: vec2f, ddy: vec2f) -> vec4f {
    return tableLayerGrad(tableRecord(textureSlot, TABLE_ARRAY), samplerSlot, uv, layer, ddx, ddy);
}

fn tableSampleArrayLevel(textureSlot: u32, samplerSlot: u32, uv: vec2f, layer: u32, level: f32) -> vec4f {
    let image = tableRecord(textureSlot, TABLE_ARRAY);
    let filtering = tableSamplerIndex(samplerSlot);
    return textureSampleLevel(tableTextures[image.z], tableSamplers[filtering], uv, layer, level);
}

fn tableSampleCubeGrad(textureSlot: u32, samplerSlot: u32, direction: vec3f, ddx: vec3f, ddy: vec3f) -> vec4f {
    let image = tableRecord(textureSlot, TABLE_CUBE);
    let filtering = tableSamplerIndex(samplerSlot);
    return textureSampleGrad(tableCubes[image.z], tableSamplers[filtering], direction, ddx, ddy);
}

fn tableSampleCubeLevel(textureSlot: u32, samplerSlot: u32, direction: vec3f, level: f32) -> vec4f {
    let image = tableRecord(textureSlot, TABLE_CUBE);
    let filtering = tableSamplerIndex(samplerSlot);
    return textureSampleLevel(tableCubes[image.z], tableSamplers[filtering], direction, level);
}
