// The scene as it shows through glass.

@group(0) @binding(9) var transmissionTexture: texture_2d<f32>;

fn sampleTransmission(uv: vec2f, level: f32) -> vec4f {
    return textureSampleLevel(transmissionTexture, linearSampler, uv, level);
}

// Under an overlay, the texture is the traced tile.
fn tracedPixel(place: vec2i) -> vec4f {
    return textureLoad(transmissionTexture, place, 0);
}
