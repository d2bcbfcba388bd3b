// Gives each pixel its ambient occlusion, from the `receivers` around it. The module declares those.

#include "effects/occlusion_grid.wgsl"
#include "raster/visibility.wgsl"

// The share of the environment that the pixel's surfaces see. Each sample takes from the texels whose planes it lies in,
// and one on a thin part that lies in none of them is taken to be in the open.
fn ambientVisibilityOf(pixel: vec2i) -> f32 {
    let depths = opaqueDepths(pixel);
    let covered = select(vec4f(0.0), vec4f(1.0), depths > vec4f(0.0));
    if (all(covered == vec4f(0.0))) {
        return 1.0;
    }
    let known = select(vec4f(max(max(depths.x, depths.y), max(depths.z, depths.w))), depths, depths > vec4f(0.0));
    let positions = mat4x3f(
        positionAt(samplePlace(pixel, 0u), known.x), positionAt(samplePlace(pixel, 1u), known.y),
        positionAt(samplePlace(pixel, 2u), known.z), positionAt(samplePlace(pixel, 3u), known.w));
    let perGap = 4.0 / planeTolerance(positions[0]);
    let first = texelOf(pixel);
    let between = vec2f(pixel - (first << vec2u(view.occlusionShift))) * 0.5;
    var sums = vec4f();
    var weights = vec4f(1e-5);
    for (var i = 0; i < 4; i++) {
        let step = vec2i(i & 1, i >> 1u);
        let receiver = receivers[texelIndex(min(first + step, lastTexel()))];
        let gaps = (receiver.normal * positions - dot(receiver.normal, receiver.position)) * perGap;
        // Bilinear, but no texel is left out.
        let shares = select(1.0 - between, between, step == vec2i(1)) + 0.02;
        let weight = (shares.x * shares.y * dot(receiver.normal, receiver.normal)) / (1.0 + gaps * gaps * gaps * gaps);
        sums += weight * (1.0 - receiver.filtered);
        weights += weight;
    }
    return 1.0 - dot(covered, sums / weights) / dot(covered, covered);
}
