// Copies a finished tile to the caller's render target.

#include "picture/srgb.wgsl"
#include "scene/view.wgsl"

// Whether the target encodes sRGB by itself.
override TARGET_ENCODES: bool = false;

@group(2) @binding(0) var picture: texture_2d<f32>;

@vertex
fn coverTarget(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(4.0 * vec2f(vec2u(corner & 1u, corner >> 1u)) - 1.0, 0.0, 1.0);
}

@fragment
fn copyPixel(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = textureLoad(picture, vec2i(position.xy) - view.tileOrigin, 0);
    return vec4f(select(color.rgb, decodeSrgb(color.rgb), TARGET_ENCODES), color.a);
}
