// Rasterises into the visibility buffer. The module adds a visibility_*.wgsl, and `isCutAway` from solid.wgsl or masked.wgsl.

#include "raster/raster.wgsl"

fn emit(stencil: Stencil, pixel: vec2i, covered: vec4<bool>, depths: vec4f, depthSlope: vec2f) {
    if (isCutAway(stencil, pixel, select(vec4f(-1.0), depths, covered))) {
        return;
    }
    // Unrolled by hand: indexing a vector in a loop would put it in memory.
    if (covered.x) {
        writeVisibility(sampleIndex(pixel, 0u), depths.x, stencil.id);
    }
    if (covered.y) {
        writeVisibility(sampleIndex(pixel, 1u), depths.y, stencil.id);
    }
    if (covered.z) {
        writeVisibility(sampleIndex(pixel, 2u), depths.z, stencil.id);
    }
    if (covered.w) {
        writeVisibility(sampleIndex(pixel, 3u), depths.w, stencil.id);
    }
}
