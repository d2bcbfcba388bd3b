// Tests boxes against the depth pyramid.

#include "cull/behind_pyramid.wgsl"
#include "raster/coplanar.wgsl"
#include "scene/shape.wgsl"

// True only if every sample that the box could cover already has something nearer.
fn isBehindPyramid(box: Box, instance: Instance, isLineOrPoint: bool) -> bool {
    let center = screenFromWorld(worldFromLocal(instance, box.center));
    let linear = linearPart(instance);
    let axes = view.screenFromWorld * mat3x4f(
        vec4f(linear[0] * box.extent.x, 0.0), vec4f(linear[1] * box.extent.y, 0.0), vec4f(linear[2] * box.extent.z, 0.0));
    var low = vec3f(3e38);
    var high = vec3f(-3e38);
    for (var i = 0u; i < 8u; i++) {
        let corner = center + axes * select(vec3f(-1.001), vec3f(1.001), (vec3u(i) & vec3u(1u, 2u, 4u)) != vec3u(0u));
        if (!(corner.z <= corner.w && corner.w > 0.0)) {
            return false;
        }
        low = min(low, corner.xyz / corner.w);
        high = max(high, corner.xyz / corner.w);
    }
    // The margins cover rounding, ties, the width of lines, and the slack that blended surfaces get in the depth test.
    let lineSlack = select(0.0, depthOfPixelWidths(DEEPEST_LINE, high.z), isLineOrPoint);
    let nearest = (high.z + lineSlack) * (1.00002 + WIDEST_TIE) + 0.02 * (high.z - low.z);
    let corner = 0.5 * vec2f(view.size) - vec2f(view.tileOrigin);
    let margin = 0.25 + 0.5 * select(1.0, view.pointSize, isLineOrPoint);
    return isRectBehindPyramid(vec4f(low.xy - margin, high.xy + margin) + corner.xyxy, nearest);
}
