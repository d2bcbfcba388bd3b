// The visibility buffer during and after shading. The module declares it as writable.

#include "picture/fragments.wgsl"
#include "raster/store_samples.wgsl"

// A shaded sample holds its colour, with the sign of the fourth component set. A depth never has that bit.
const SHADED = 0x80000000u;

fn sampleColor(low: u32, high: u32) -> vec4f {
    return select(vec4f(0.0), unpackColor(vec2u(low, high & ~SHADED)), high >= SHADED);
}

fn sampleColors(samples: Samples) -> mat4x4f {
    return mat4x4f(
        sampleColor(samples.low.x, samples.high.x), sampleColor(samples.low.y, samples.high.y),
        sampleColor(samples.low.z, samples.high.z), sampleColor(samples.low.w, samples.high.w));
}
