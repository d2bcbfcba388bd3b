// From radiance to display light: the background and the tone map.

#include "light/environment.wgsl"
#include "picture/tone_map.wgsl"

// What a sample with no opaque surface shows before the tone map. Glass needs something behind it, so in the backdrop a
// transparent background is the environment that lights the scene.
fn backgroundRadiance(pixel: vec2i) -> vec4f {
    let isBackdrop = frame.product == PRODUCT_BACKDROP;
    if (frame.background == BACKGROUND_SKY || (isBackdrop && frame.background == BACKGROUND_TRANSPARENT)) {
        let place = (2.0 * (vec2f(pixel) + 0.5) / vec2f(view.size) - 1.0) * frame.lensSlope;
        let direction = place.x * frame.right - place.y * frame.up - frame.back;
        return vec4f(min(environmentRadiance(direction, 0.0) * frame.exposure, vec3f(BRIGHTEST)), 1.0);
    }
    return select(vec4f(0.0), vec4f(frame.backgroundColor, 1.0), isBackdrop);
}

// Both colours are premultiplied, and so is the result.
fn developSample(opaque: vec4f, background: vec4f, layers: vec3f, transmittance: f32) -> vec4f {
    let behind = select(background, opaque, opaque.a > 0.0);
    let color = vec4f(layers, 1.0 - transmittance) + behind * transmittance;
    if (frame.product != PRODUCT_PICTURE || color.a <= 0.0) {
        return color;
    }
    return vec4f(toneMap(frame.toneMap, color.rgb / color.a) * color.a, color.a);
}

// A background colour goes on after the tone map, so that it comes out exactly.
fn overBackgroundColor(color: vec4f) -> vec4f {
    if (frame.background == BACKGROUND_COLOR) {
        return color + vec4f(frame.backgroundColor, 1.0) * (1.0 - color.a);
    }
    return color;
}
