// Paints with the product of a texture from the table and one that is bound in the ordinary way.

@group(1) @binding(0) var tint: texture_2d<f32>;

override slot = 0u;
override depth = 0.5;

@vertex
fn place(@location(0) corner: vec2f) -> @builtin(position) vec4f {
    return vec4f(corner, depth, 1.0);
}

@fragment
fn paint() -> @location(0) vec4f {
    return tableSampleLevel(slot, 0u, vec2f(0.5), 0.0) * textureLoad(tint, vec2u(), 0);
}
