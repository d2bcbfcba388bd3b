// The last step for a pixel, under both rasterisers: blend, tone-map each sample, average in linear light, encode.

#include "picture/marks.wgsl"
#include "picture/samples.wgsl"
#include "picture/store.wgsl"

fn finishPixel(pixel: vec2i, covered: mat4x4f) {
    var layers = noLayers();
    if (BLENDS) {
        layers = takeLayers(pixel);
    }
    let samples = developSamples(pixel, covered, layers);
    var color = select(samples[0], (samples[0] + samples[1] + samples[2] + samples[3]) * 0.25, SAMPLES > 1u);
    if (view.marks != 0u) {
        color = markedColor(pixel, samples, layers.transmittance);
    }
    storePixel(pixel, color);
}
