// From radiance to display light: the background and the tone map.

#include "brdf/fresnel.wgsl"
#include "light/environment.wgsl"
#include "light/records.wgsl"
#include "picture/tone_map.wgsl"

// What a sample with no opaque surface shows before the tone map.
fn backgroundRadiance(pixel: vec2i) -> vec4f {
    if (frame.background != BACKGROUND_SKY) {
        return vec4f(0.0);
    }
    let direction = normalize(acrossView(vec2f(pixel) + 0.5, frame.lensShift) * frame.lensSlope - frame.back);
    var radiance = environmentRadiance(direction, 0.0);
    for (var i = 0u; i < frame.suns; i++) {
        let sun = loadLight(i);
        // Its rim is soft, as no pixel could resolve so great a step.
        let inside = saturate(1.0 - distance(direction, sun.back) / (1.3 * sun.discRadius));
        radiance += sun.intensity * (inside * inside * inside * 6.0 / (PI * sun.discRadius * sun.discRadius));
    }
    return vec4f(min(radiance * frame.exposure, vec3f(BRIGHTEST)), 1.0);
}

// The floor is a black layer, whose alpha is its shadow.
fn behindGround(background: vec4f, shadow: f32) -> vec4f {
    return background * (1.0 - shadow) + vec4f(0.0, 0.0, 0.0, shadow);
}

// `lit` is tone-mapped and `unlit` is not. They are premultiplied by their shares of the sample, and so is the result.
// `clear` is the part of `lit`'s share through which glass shows the background.
fn toneMapSample(lit: vec4f, unlit: vec4f, clear: f32) -> vec4f {
    if (frame.targetKind == TARGET_TRANSMISSION) {
        return vec4f(lit.rgb, lit.a - clear);
    }
    let balanced = max((frame.whiteBalance * vec4f(lit.rgb, 0.0)).rgb, vec3f(0.0));
    if (frame.targetKind == TARGET_RADIANCE) {
        return vec4f(min(balanced, vec3f(BRIGHTEST)), lit.a - clear);
    }
    let color = toneMap(frame.toneMap, balanced / max(lit.a, 1e-9)) * lit.a + unlit.rgb;
    // A file's colour cannot exceed its alpha, so glass is at least as opaque as its reflections are bright.
    return vec4f(color, max(lit.a + unlit.a - clear, maxComponent(color)));
}

// A background colour goes on after the tone map, so that it comes out exactly.
fn overBackgroundColor(color: vec4f) -> vec4f {
    if (frame.background == BACKGROUND_COLOR) {
        return color + vec4f(frame.backgroundColor, 1.0) * (1.0 - color.a);
    }
    return color;
}
