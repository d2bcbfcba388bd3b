// Applies the rules of coplanar.wgsl where one of two coplanar surfaces was drawn in compute and the other in hardware. It
// runs once for each page, and takes the samples whose farther triangle is there.

#include "raster/hardware_triangles.wgsl"
#include "raster/setup.wgsl"
#include "raster/visibility.wgsl"

@group(2) @binding(3) var<storage, read_write> visibility: array<vec2u>;

fn settle(pixel: vec2i, sampleNumber: u32) {
    // More than any tolerance and slack that matter.
    const WIDEST_GAP = 8.0 * WIDEST_TIE;
    let index = sampleIndex(pixel, sampleNumber);
    let computed = visibility[index];
    let depths = vec2f(bitcast<f32>(computed.y), targetDepth(pixel, sampleNumber));
    let nearest = max(depths.x, depths.y);
    let farthest = min(depths.x, depths.y);
    if (farthest * (1.0 + WIDEST_GAP) <= nearest) {
        return;
    }
    let ids = vec2u(computed.x, targetId(pixel, sampleNumber));
    let computeIsNearer = depths.x >= depths.y;
    let hidden = select(ids.xy, ids.yx, computeIsNearer);
    if (hidden.x < hidden.y || !isInBatch(clusterOf(hidden.x))) {
        return;
    }
    let triangle = loadTriangle(clusterOf(hidden.x), hidden.x);
    let setup = setUp(triangle, false, true);
    let slack = select(0.0, 2.0 * hardwareSlack(setup.depthSlope, setup.length != UNSNAPPED), computeIsNearer);
    if (farthest * (1.0 + setup.tolerance) + slack >= nearest) {
        visibility[index] = select(vec2u(computed.x, bitcast<u32>(nearest)), vec2u(), computeIsNearer);
    }
}

@compute @workgroup_size(BIN_SIDE, BIN_SIDE)
fn settleTies(@builtin(global_invocation_id) thread: vec3u) {
    let pixel = view.tileOrigin + vec2i(thread.xy);
    if (all(vec2i(thread.xy) < view.tileSize) && isOccupied(pixel)) {
        for (var i = 0u; i < SAMPLES; i++) {
            settle(pixel, i);
        }
    }
}
