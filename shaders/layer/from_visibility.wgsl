// A Layer of the compute rasteriser's samples.

#include "layer/keep.wgsl"
#include "shade/shaded.wgsl"

@group(2) @binding(6) var<storage, read_write> visibility: array<vec2u>;

fn takeOpaqueColors(pixel: vec2i) -> mat4x4f {
    let samples = loadSamples(pixel);
    storeSamples(pixel, Samples(), samples.high != vec4u(0u));
    return sampleColors(samples);
}
