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

fn appendFragment(pixel: vec2i, covered: vec4<bool>, depths: vec4f, id: u32, payload: vec2u) {
    let fragment = atomicAdd(&fragments[LIST_COUNT], 1u) + 1u;
    // One that does not fit is still counted: the frame is then drawn again with room for it.
    if (fragment > view.fragmentCapacity) {
        return;
    }
    let next = atomicExchange(&fragments[headAddress(pixel)], fragment);
    let weights = select(vec4f(0.0), vec4f(1.0), covered);
    let depth = dot(select(vec4f(0.0), depths, covered), vec4f(1.0)) / dot(weights, weights);
    let at = fragmentAddress(fragment);
    atomicStore(&fragments[at + FRAGMENT_LINK], (next << 4u) | dot(vec4u(covered), SAMPLE_BITS));
    atomicStore(&fragments[at + FRAGMENT_DEPTH], bitcast<u32>(depth));
    atomicStore(&fragments[at + FRAGMENT_ID], id);
    atomicStore(&fragments[at + FRAGMENT_PAYLOAD], payload.x);
    atomicStore(&fragments[at + FRAGMENT_PAYLOAD + 1u], payload.y);
}
