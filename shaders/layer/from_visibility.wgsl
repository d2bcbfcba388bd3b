// A Layer of the visibility buffer's samples, which are all shaded.

#include "layer/keep.wgsl"
#include "shade/shaded.wgsl"

@group(2) @binding(6) var<storage, read_write> visibility: array<vec2u>;

fn takeOpaqueColors(pixel: vec2i) -> mat4x4f {
    let samples = loadComputedSamples(pixel);
    clearPixel(pixel, samples);
    return sampleColors(samples);
}
