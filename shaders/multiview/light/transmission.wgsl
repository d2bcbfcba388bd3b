// The scene as it shows through glass, in a layer for each view.

@group(0) @binding(9) var transmissionTexture: texture_2d_array<f32>;

fn sampleTransmission(uv: vec2f, level: f32) -> vec4f {
    return textureSampleLevel(transmissionTexture, linearSampler, uv, viewIndex, level);
}

// Traced pictures are drawn one view at a time.
fn tracedPixel(place: vec2i) -> vec4f {
    return vec4f();
}
