// Adds to the per-pixel lists. The module declares `fragments` as an array of atomics.

#include "picture/fragments.wgsl"
#include "raster/coplanar.wgsl"

// A blended surface that lies on an opaque one shows, though snapping or rounding has tilted the two differently.
fn isInFrontOf(opaqueDepths: vec4f, depths: vec4f, depthSlope: vec2f, isLineOrPoint: bool) -> vec4<bool> {
    if (isLineOrPoint) {
        return lineShows(depths, opaqueDepths);
    }
    return depths * (1.0 + COPLANAR_TOLERANCE) + snappingSlack(depthSlope) >= opaqueDepths;
}

// Returns 0 if it does not fit. It is still counted: the frame is then drawn again with room for it.
fn allocateFragment() -> u32 {
    let fragment = atomicAdd(&fragments[LIST_COUNT], 1u) + 1u;
    return select(0u, fragment, fragment <= view.fragmentCapacity);
}

fn appendFragment(pixel: vec2i, covered: vec4<bool>, depths: vec4f, id: u32, payload: vec2u) {
    let fragment = allocateFragment();
    if (fragment != 0u) {
        writeFragment(fragment, atomicExchange(&fragments[headAddress(pixel)], fragment), covered, depths, id, payload);
    }
}

fn writeFragment(fragment: u32, next: u32, covered: vec4<bool>, depths: vec4f, id: u32, payload: vec2u) {
    let weights = select(vec4f(0.0), vec4f(1.0), covered);
    let depth = dot(select(vec4f(0.0), depths, covered), vec4f(1.0)) / dot(weights, weights);
    let at = fragmentAddress(fragment);
    atomicStore(&fragments[at + FRAGMENT_LINK], (next << 4u) | dot(vec4u(covered), SAMPLE_BITS));
    atomicStore(&fragments[at + FRAGMENT_DEPTH], bitcast<u32>(depth));
    atomicStore(&fragments[at + FRAGMENT_ID], id);
    atomicStore(&fragments[at + FRAGMENT_PAYLOAD], payload.x);
    atomicStore(&fragments[at + FRAGMENT_PAYLOAD + 1u], payload.y);
}
