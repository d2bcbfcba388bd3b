// The last step for a pixel, under both rasterisers: blend, tone-map each sample, average in linear light, encode.

#include "picture/blend.wgsl"
#include "picture/develop.wgsl"
#include "picture/marks.wgsl"

// A triangle of an overlay leaves the traced picture to show.
fn overlaid(opaque: vec4f) -> vec4f {
    return select(opaque, vec4f(0.0), opaque.r > 0.99 * BRIGHTEST);
}

// `covered` has a column for each sample, which is all zero where no opaque surface covers it.
fn finishPixel(pixel: vec2i, covered: mat4x4f) {
    var layers = noLayers();
    if (BLENDS) {
        layers = takeLayers(pixel);
    }
    var opaque = covered;
    var background = backgroundRadiance(pixel);
    if (frame.isOverlay != 0u) {
        opaque = mat4x4f(overlaid(covered[0]), overlaid(covered[1]), overlaid(covered[2]), overlaid(covered[3]));
        background = textureLoad(backdrop, pixel - view.tileOrigin, 0);
    }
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
    storePixel(pixel, color);
}
