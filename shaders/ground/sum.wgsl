// Adds the shadow of one direction of the environment, from the depths in the visibility buffer.

#include "ground/layers.wgsl"
#include "raster/store_samples.wgsl"
#include "shared/frame.wgsl"

@group(2) @binding(0) var<storage, read_write> visibility: array<vec2u>;
@group(2) @binding(1) var<storage, read_write> layers: GroundLayers;
@group(2) @binding(2) var<uniform> job: GroundStep;
@group(2) @binding(3) var environment: texture_cube<f32>;
@group(2) @binding(4) var linearSampler: sampler;

fn lightOfDirection() -> f32 {
    return dot(textureSampleLevel(environment, linearSampler, job.direction, job.level).rgb, vec3f(1.0));
}

@compute @workgroup_size(8, 8)
fn sumShadow(@builtin(global_invocation_id) thread: vec3u) {
    if (any(vec2i(thread.xy) >= view.tileSize)) {
        return;
    }
    let texel = view.tileOrigin + vec2i(thread.xy);
    if (all(texel == vec2i(0))) {
        layers.whole += lightOfDirection();
    }
    let samples = loadComputedSamples(texel);
    if (samples.high.x != 0u) {
        let blur = clamp(job.blur.x + job.blur.y * bitcast<f32>(samples.high.x), LAYER_BLURS.x, LAYER_BLURS.w);
        layers.lost[texel.y * view.size.x + texel.x] += saturate(1.0 - abs(log2(blur / LAYER_BLURS)) / log2(3.0)) * lightOfDirection();
    }
    clearPixel(texel, samples);
}
