// Applies what effects/compose.wgsl left for a pixel. Caps and lines go on after the tone map, so they keep their colours.

#include "light/frame.wgsl"

fn effectsAt(pixel: vec2i) -> vec2u {
    return textureLoad(effects, pixel - view.effectsOrigin + stackOffset(), 0).xy;
}

// The share of the environment that the pixel's opaque surfaces see.
fn ambientVisibilityAt(pixel: vec2i) -> f32 {
    return unpack4x8unorm(effectsAt(pixel).x).x;
}

fn groundShadowAt(pixel: vec2i) -> f32 {
    return unpack4x8unorm(effectsAt(pixel).x).w;
}

// 0 for a sample without a cap.
fn capBrightnessAt(pixel: vec2i) -> vec4f {
    return unpack4x8unorm(effectsAt(pixel).y);
}

fn cappedSample(color: vec4f, brightness: f32) -> vec4f {
    return select(color, vec4f(frame.capColor * brightness, 1.0), brightness > 0.0);
}

fn cappedSamples(pixel: vec2i, samples: mat4x4f) -> mat4x4f {
    let brightness = capBrightnessAt(pixel);
    return mat4x4f(
        cappedSample(samples[0], brightness.x), cappedSample(samples[1], brightness.y),
        cappedSample(samples[2], brightness.z), cappedSample(samples[3], brightness.w));
}

// Blended layers, of this transmittance, dim edges behind them.
fn edgeOpacity(pixel: vec2i, transmittance: vec4f) -> f32 {
    let ofSamples = select(transmittance.xxxx, transmittance, SAMPLES > 1u);
    return unpack4x8unorm(effectsAt(pixel).x).y * dot(select(ofSamples, vec4f(1.0), capBrightnessAt(pixel) > vec4f(0.0)), vec4f(0.25));
}

fn highlightOpacityAt(pixel: vec2i) -> f32 {
    return unpack4x8unorm(effectsAt(pixel).x).z;
}

// The mean of a pixel's tone-mapped samples, with its effects.
fn colorWithEffects(pixel: vec2i, samples: mat4x4f, transmittance: vec4f) -> vec4f {
    let color = mix(cappedSamples(pixel, samples) * vec4f(0.25), vec4f(frame.edgeColor, 1.0), edgeOpacity(pixel, transmittance));
    return mix(color, vec4f(frame.highlightColor, 1.0), highlightOpacityAt(pixel));
}
