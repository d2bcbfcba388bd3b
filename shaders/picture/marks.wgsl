// Applies what marks/compose.wgsl left for a pixel. Caps and lines go on after the tone map, so they keep their colours.

#include "light/frame.wgsl"

fn marksAt(pixel: vec2i) -> vec2u {
    return textureLoad(marks, pixel - view.marksOrigin, 0).xy;
}

// The share of the environment that the pixel's opaque surfaces see.
fn opennessAt(pixel: vec2i) -> f32 {
    return unpack4x8unorm(marksAt(pixel).x).x;
}

// The mean of a pixel's developed samples, with its marks. Blended layers, of this transmittance, dim edges behind them.
fn markedColor(pixel: vec2i, samples: mat4x4f, transmittance: vec4f) -> vec4f {
    let words = marksAt(pixel);
    let shares = unpack4x8unorm(words.x);
    let brightness = unpack4x8unorm(words.y);
    let isCap = brightness > vec4f(0.0);
    let caps = vec4f(frame.capColor * dot(brightness, vec4f(1.0)), dot(vec4f(isCap), vec4f(1.0)));
    let color = 0.25 * (samples * vec4f(!isCap) + caps);
    let edge = shares.y * dot(select(transmittance, vec4f(1.0), isCap), vec4f(0.25));
    return mix(mix(color, vec4f(frame.edgeColor, 1.0), edge), vec4f(frame.highlightColor, 1.0), shares.z);
}
