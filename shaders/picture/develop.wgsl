// From radiance to a stored pixel: the background, the tone map and sRGB. The module declares `picture` and `radianceOut`.

#include "light/environment.wgsl"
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

// `developed` is the mean of the pixel's developed samples.
fn storePixel(pixel: vec2i, developed: vec4f) {
    var color = developed;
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
