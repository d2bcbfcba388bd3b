// Blurs each layer of the floor's shadow by its own Gaussian, and adds them up as a share of all the light.

#include "ground/layers.wgsl"

@group(0) @binding(0) var<storage, read_write> layers: GroundLayers;
@group(0) @binding(1) var map: texture_storage_2d<rgba16float, write>;

const BLUR_REACH = 45;

fn blurred(first: u32, texel: vec2u, along: vec2i) -> vec4f {
    let size = vec2i(textureDimensions(map));
    var sum = vec4f();
    var weights = vec4f();
    for (var i = -BLUR_REACH; i <= BLUR_REACH; i++) {
        let place = clamp(vec2i(texel) + i * along, vec2i(0), size - 1);
        let weight = exp(f32(i * i) * (-0.5 / (LAYER_BLURS * LAYER_BLURS)));
        sum += weight * layers.lost[first + u32(place.y * size.x + place.x)];
        weights += weight;
    }
    return sum / weights;
}

@compute @workgroup_size(8, 8)
fn blurRows(@builtin(global_invocation_id) thread: vec3u) {
    let size = textureDimensions(map);
    if (all(thread.xy < size)) {
        layers.lost[(size.y + thread.y) * size.x + thread.x] = blurred(0u, thread.xy, vec2i(1, 0));
    }
}

@compute @workgroup_size(8, 8)
fn blurColumns(@builtin(global_invocation_id) thread: vec3u) {
    let size = textureDimensions(map);
    if (all(thread.xy < size)) {
        let lost = dot(blurred(size.y * size.x, thread.xy, vec2i(0, 1)), vec4f(1.0));
        textureStore(map, thread.xy, vec4f(lost / max(layers.whole, 1e-30)));
    }
}
