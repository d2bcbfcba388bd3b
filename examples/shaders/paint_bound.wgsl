@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var filtering: sampler;

fn paint(slot: u32, uv: vec2f) -> vec4f {
    return textureSample(image, filtering, uv);
}
