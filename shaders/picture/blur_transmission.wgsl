// Makes the next level of the transmission texture. Four bilinear taps weigh 4 x 4 texels as a tent, which hides the blocks that a
// plain average would leave in frosted glass.

@group(0) @binding(0) var finer: texture_2d_array<f32>;
@group(0) @binding(1) var linearSampler: sampler;
@group(0) @binding(2) var coarser: texture_storage_2d_array<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn blurTransmission(@builtin(global_invocation_id) thread: vec3u) {
    let size = textureDimensions(coarser);
    if (any(thread.xy >= size)) {
        return;
    }
    let center = (vec2f(thread.xy) + 0.5) / vec2f(size);
    let reach = 0.75 / vec2f(textureDimensions(finer));
    var sum = vec4f(0.0);
    for (var i = 0u; i < 4u; i++) {
        let corner = 2.0 * vec2f(vec2u(i & 1u, i >> 1u)) - 1.0;
        sum += textureSampleLevel(finer, linearSampler, center + corner * reach, thread.z, 0.0);
    }
    textureStore(coarser, thread.xy, thread.z, 0.25 * sum);
}
