// Optical flow: where the points that the view before showed lie in this one. It runs once for each page.

#include "scene/objects.wgsl"
#include "shade/points.wgsl"

// Those of the dispatch's views, and those of the view before its first.
@group(2) @binding(3) var<storage, read> points: array<SurfacePoint>;
@group(2) @binding(4) var<storage, read> earlierPoints: array<SurfacePoint>;
@group(2) @binding(5) var<storage, read_write> flows: array<vec2f>;

@compute @workgroup_size(8, 8)
fn findFlow(@builtin(global_invocation_id) thread: vec3u) {
    selectView(thread.z);
    let pixel = vec2i(thread.xy);
    if (any(pixel >= view.size) || viewIndex < batch.first) {
        return;
    }
    var point = earlierPoints[pointIndex(pixel, 0u)];
    if (viewIndex > 0u) {
        point = points[pointIndex(pixel, max(viewIndex, 1u) - 1u)];
    }
    var screen = vec4f();
    if (point.triangle == FIXED_POINT) {
        screen = screenFromWorld(fromViewOrigin(point.weights, vec3f()));
    } else if (point.triangle != 0u) {
        let id = point.triangle - 1u;
        if (!isInBatch(clusterOf(id))) {
            return;
        }
        screen = loadTriangle(clusterOf(id), id).screen * point.weights;
    }
    let place = vec2f(pixel) + 0.5 - 0.5 * vec2f(view.size);
    flows[pointIndex(pixel, viewIndex)] = select(vec2f(), screen.xy / screen.w - place, screen.w > 0.0);
}
