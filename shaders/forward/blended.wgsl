// Appends to the per-pixel fragment lists. A shader that writes to a buffer runs before the depth test, so it tests depth itself.

#include "forward/fragment.wgsl"
#include "picture/append_fragment.wgsl"

@group(0) @binding(14) var<storage, read_write> fragments: array<atomic<u32>>;

// Whether it holds for any of the four pixels that are shaded together.
fn anyInQuad(here: bool) -> bool {
    let inRow = f32(here) + abs(dpdxFine(f32(here)));
    return inRow + abs(dpdyFine(inRow)) > 0.0;
}

@fragment
fn fragmentMain(in: Varyings, @builtin(front_facing) isFront: bool, @builtin(sample_mask) coverage: u32) {
    let surface = fragmentSurface(in, isFront);
    let depth = fragmentDepth(in);
    let pixel = fragmentPixel(in);
    let covered = ((vec4u(coverage) & SAMPLE_BITS) != vec4u(0u)) & samplesInUse() & keptSamples(in);
    let shown = covered & isInFrontOf(opaqueDepths(pixel), depth.samples, depth.slope, surface.isLineOrPoint);
    // A quad must sample the table together: SwiftShader takes the index from its first pixel, and crashes if that was discarded.
    if (anyInQuad(any(shown))) {
        let color = shadeSurface(loadMaterial(in.object.x), surface, pixel, true);
        if (any(shown)) {
            appendFragment(pixel, shown, depth.samples, in.object.z, packColor(color));
        }
    }
}
