// Copies views that lie one below another into the layers of the transmission texture.

@group(0) @binding(0) var stacked: texture_2d<f32>;
@group(0) @binding(1) var layers: texture_storage_2d_array<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn unstack(@builtin(global_invocation_id) thread: vec3u) {
    let size = textureDimensions(layers);
    if (all(thread.xy < size)) {
        textureStore(layers, thread.xy, thread.z, textureLoad(stacked, thread.xy + vec2u(0u, thread.z * size.y), 0));
    }
}
