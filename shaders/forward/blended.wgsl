// Appends to the per-pixel lists. A shader that writes to a buffer runs before the depth test, so it tests depth itself.

#include "forward/depth_target.wgsl"
#include "forward/fragment.wgsl"
#include "picture/append_fragment.wgsl"

@group(0) @binding(14) var<storage, read_write> fragments: array<atomic<u32>>;
@group(0) @binding(15) var opaqueDepth: DepthTarget;

// Whether it holds for any of the four pixels that are shaded together.
fn anyInQuad(here: bool) -> bool {
    let inRow = f32(here) + abs(dpdxFine(f32(here)));
    return inRow + abs(dpdyFine(inRow)) > 0.0;
}

@fragment
fn fragmentMain(in: Varyings, @builtin(front_facing) isFront: bool, @builtin(sample_mask) coverage: u32) {
    let surface = fragmentSurface(in, isFront);
    // The built-in depth is clamped where the pixel's centre lies beyond a clip plane, which would bend its slope.
    let screen = screenFromWorld(in.position);
    let depth = screen.z / screen.w;
    let slope = vec2f(dpdxFine(depth), dpdyFine(depth));
    let depths = depth + (slope.x * vec4f(sampleOffsetsX()) + slope.y * vec4f(sampleOffsetsY())) / f32(SUBPIXELS);
    let pixel = fragmentPixel(in);
    let covered = ((vec4u(coverage) & SAMPLE_BITS) != vec4u(0u)) & samplesInUse() & keptSamples(in);
    let shown = covered & isInFrontOf(opaqueDepths(pixel), depths, slope);
    // The four go into the table together. SwiftShader takes its index from the first, and crashes if that stayed out.
    if (anyInQuad(any(shown)) && !isHiddenBackFace(in, isFront)) {
        let color = shadeSurface(loadMaterial(in.object.x), surface, pixel, true);
        if (any(shown)) {
            appendFragment(pixel, shown, depths, in.object.z, packColor(color));
        }
    }
}
