// Copies a finished picture, whose alpha is straight, to a canvas, which takes it premultiplied.

@group(0) @binding(0) var picture: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(4.0 * vec2f(vec2u(corner & 1u, corner >> 1u)) - 1.0, 0.0, 1.0);
}

@fragment
fn premultiply(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = textureLoad(picture, vec2i(position.xy), 0);
    return vec4f(color.rgb * color.a, color.a);
}
