// Writes the visibility buffer without atomics. The module declares it as writable.

#include "raster/visibility.wgsl"

fn storeSamples(pixel: vec2i, samples: Samples, changed: vec4<bool>) {
    if (changed.x) {
        visibility[sampleIndex(pixel, 0u)] = vec2u(samples.low.x, samples.high.x);
    }
    if (changed.y) {
        visibility[sampleIndex(pixel, 1u)] = vec2u(samples.low.y, samples.high.y);
    }
    if (changed.z) {
        visibility[sampleIndex(pixel, 2u)] = vec2u(samples.low.z, samples.high.z);
    }
    if (changed.w) {
        visibility[sampleIndex(pixel, 3u)] = vec2u(samples.low.w, samples.high.w);
    }
}

// Every pixel of a bin must call this alike, as only its first one acts.
fn setOccupied(pixel: vec2i, isSet: bool) {
    if (all(vec2u(pixel - view.tileOrigin) % BIN_SIDE == vec2u())) {
        visibility[occupancyIndex(pixel)] = vec2u(u32(isSet), 0u);
    }
}

// Whoever reads the buffer last leaves it empty for the next view. `computed` is what it holds.
fn clearPixel(pixel: vec2i, computed: Samples) {
    storeSamples(pixel, Samples(), computed.high != vec4u(0u));
    setOccupied(pixel, false);
}
