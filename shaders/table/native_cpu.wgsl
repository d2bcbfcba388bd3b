// The `native` resource table on a CPU driver. Lavapipe 26 spreads anisotropic taps along the difference between
// neighbouring threads' coordinates, whatever gradients it is given, which in a compute shader is noise. So the taps are
// taken here, and a sampler's record has its anisotropy in y.

#include "table/binding_arrays.wgsl"
#include "table/footprint.wgsl"

fn tableLayerGrad(image: vec4u, samplerSlot: u32, uv: vec2f, layer: u32, ddx: vec2f, ddy: vec2f) -> vec4f {
    let filtering = tableRecord(samplerSlot, TABLE_SAMPLER);
    let footprint = tableFootprint(vec2f(tableUnpack(image.y)), filtering.y, ddx, ddy);
    var sum = vec4f();
    for (var tap = 0u; tap < footprint.taps; tap++) {
        let at = uv + tableTapOffset(footprint, tap);
        sum += textureSampleLevel(tableTextures[image.z], tableSamplers[filtering.z], at, layer, footprint.lod);
    }
    return sum / f32(footprint.taps);
}
