// Rasterises blended triangles into the per-pixel lists, to be shaded later.

#include "picture/append_fragment.wgsl"
#include "raster/raster.wgsl"
#include "raster/visibility.wgsl"
#include "raster/whole.wgsl"

@group(2) @binding(5) var<storage, read> visibility: array<vec2u>;
@group(2) @binding(6) var<storage, read_write> fragments: array<atomic<u32>>;

const IS_OPAQUE = false;

var<private> behind: vec4f;

fn beginTriangle(rect: Rect) {
}

fn emit(inputs: FragmentInputs, pixel: vec2i, covered: vec4<bool>, depths: vec4f, setup: Setup) {
    beginPixel(pixel);
    emitInBin(0u, pixel, covered, depths, setup, 0u);
}

fn beginPixel(pixel: vec2i) {
    behind = opaqueDepths(pixel);
}

fn hiddenBelow() -> u32 {
    return farthestOf(bitcast<vec4u>(behind));
}

fn isContested() -> bool {
    return false;
}

fn emitInBin(inputs: u32, pixel: vec2i, covered: vec4<bool>, depths: vec4f, setup: Setup, step: u32) {
    // The factor undoes the bias of a back face: blended, it shows on an opaque one as a front face does.
    let shown = covered & isInFrontOf(behind, depths * (1.0 + 2.0 * setup.tolerance), setup.depthSlope, setup.isLineOrPoint);
    if (any(shown)) {
        appendFragment(pixel, shown, depths, setup.id, vec2u(pixel));
    }
}

fn endPixel(pixel: vec2i) {
}
