// Rasterises blended triangles into the per-pixel lists, to be shaded later.

#include "picture/append_fragment.wgsl"
#include "raster/raster.wgsl"
#include "raster/visibility.wgsl"
#include "raster/whole.wgsl"

@group(2) @binding(5) var<storage, read> visibility: array<vec2u>;
@group(2) @binding(6) var<storage, read_write> fragments: array<atomic<u32>>;

const IS_OPAQUE = false;

fn shownSamples(covered: vec4<bool>, depths: vec4f, setup: Setup, opaque: vec4f) -> vec4<bool> {
    // The factor undoes the bias of a back face: blended, it shows on an opaque one as a front face does.
    return covered & isInFrontOf(opaque, depths * (1.0 + 2.0 * setup.tolerance), setup.depthSlope, setup.isLineOrPoint);
}

// Until it is shaded, a fragment holds its pixel and its view.
fn placeOf(pixel: vec2i) -> vec2u {
    return vec2u(u32(pixel.x) | (u32(pixel.y) << 16u), viewIndex);
}

fn beginTriangle(rect: Rect) {
}

fn emit(inputs: FragmentInputs, pixel: vec2i, covered: vec4<bool>, depths: vec4f, setup: Setup) {
    let shown = shownSamples(covered, depths, setup, opaqueDepths(pixel));
    if (any(shown)) {
        appendFragment(pixel, shown, depths, setup.id, placeOf(pixel));
    }
}

var<private> behind: vec4f;
var<private> head: u32;
var<private> isChanged: bool;

fn beginPixel(pixel: vec2i) {
    behind = opaqueDepths(pixel);
    head = atomicLoad(&fragments[headAddress(pixel)]);
}

fn hiddenBelow() -> u32 {
    return farthestOf(bitcast<vec4u>(behind));
}

fn isContested() -> bool {
    return false;
}

fn emitInBin(inputs: u32, pixel: vec2i, covered: vec4<bool>, depths: vec4f, setup: Setup, step: u32) {
    let shown = shownSamples(covered, depths, setup, behind);
    if (!any(shown)) {
        return;
    }
    let fragment = allocateFragment();
    if (fragment != 0u) {
        writeFragment(fragment, head, shown, depths, setup.id, placeOf(pixel));
        head = fragment;
        isChanged = true;
    }
}

fn endPixel(pixel: vec2i) {
    if (isChanged) {
        atomicStore(&fragments[headAddress(pixel)], head);
    }
}
