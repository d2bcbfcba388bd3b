// The last step for a pixel, under both rasterisers: blend, tone-map each sample, average in linear light, encode.
// The module declares `picture` and `radianceOut`.

#include "light/environment.wgsl"
#include "picture/blend.wgsl"
#include "picture/marks.wgsl"
#include "picture/srgb.wgsl"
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

// `opaque` has a column for each sample, which is all zero where no opaque surface covers it.
fn finishPixel(pixel: vec2i, opaque: mat4x4f) {
    var layers = noLayers();
    if (BLENDS) {
        layers = takeLayers(pixel);
    }
    let background = backgroundRadiance(pixel);
    var color = developSample(opaque[0], background, layers.color[0], layers.transmittance.x);
    var samples = mat4x4f(color, color, color, color);
    if (SAMPLES > 1u) {
        samples[1] = developSample(opaque[1], background, layers.color[1], layers.transmittance.y);
        samples[2] = developSample(opaque[2], background, layers.color[2], layers.transmittance.z);
        samples[3] = developSample(opaque[3], background, layers.color[3], layers.transmittance.w);
        color = (samples[0] + samples[1] + samples[2] + samples[3]) * 0.25;
    }
    if (view.marks != 0u) {
        color = markedColor(pixel, samples, select(layers.transmittance.xxxx, layers.transmittance, SAMPLES > 1u));
    }
    if (frame.product == PRODUCT_BACKDROP) {
        textureStore(radianceOut, pixel, color);
        return;
    }
    if (frame.background == BACKGROUND_COLOR) {
        color += vec4f(frame.backgroundColor, 1.0) * (1.0 - color.a);
    }
    if (frame.product == PRODUCT_RADIANCE) {
        textureStore(radianceOut, pixel - view.tileOrigin, color);
        return;
    }
    textureStore(picture, pixel - view.tileOrigin, vec4f(encodeSrgb(color.rgb / max(color.a, 1e-6)), color.a));
}
