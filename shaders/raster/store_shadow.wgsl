// Moves the depths of a light's view from the visibility buffer to the shadow atlas.

#include "raster/store_samples.wgsl"

@group(2) @binding(0) var<storage, read_write> visibility: array<vec2u>;
@group(2) @binding(1) var atlas: texture_storage_2d<r32float, write>;

@compute @workgroup_size(16, 8)
fn storeShadow(@builtin(global_invocation_id) thread: vec3u) {
    if (any(vec2i(thread.xy) >= view.tileSize)) {
        return;
    }
    let pixel = view.tileOrigin + vec2i(thread.xy);
    let samples = loadComputedSamples(pixel);
    textureStore(atlas, view.atlasOrigin + pixel, vec4f(bitcast<f32>(samples.high.x)));
    clearPixel(pixel, samples);
}
