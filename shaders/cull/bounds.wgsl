// Tests the boxes of objects and clusters against the view.

#include "cull/visible.wgsl"
#include "scene/objects.wgsl"

// The far plane is the last.
const FRUSTUM_PLANES = 6;

fn isInFrustum(box: Box, instance: Instance, planes: i32) -> bool {
    let center = vec4f(worldFromLocal(instance, box.center), 1.0);
    let linear = linearPart(instance);
    var inside = true;
    for (var i = 0; i < planes; i++) {
        let plane = view.planes[i];
        let radius = dot(abs(plane.xyz * linear), box.extent);
        // The margin covers rounding in the box, and in the distance itself.
        inside &= dot(plane, center) + radius >= -1e-5 * (radius + dot(abs(plane), abs(center)));
    }
    return inside;
}

fn cutOfPlacedBox(box: Box, instance: Instance) -> SectionCut {
    let linear = linearPart(instance);
    let axes = mat3x3f(linear[0] * box.extent.x, linear[1] * box.extent.y, linear[2] * box.extent.z);
    return cutOfBox(worldFromLocal(instance, box.center), axes);
}

fn clusterBox(cluster: Cluster) -> Box {
    let boxes = page[cluster.shape + SHAPE_CLUSTER_BOXES];
    return pageBox(select(boxes + clusterRun(cluster) * BOX_WORDS, cluster.shape + SHAPE_BOX, boxes == 0u));
}

// The entry for a cluster in the list of visible ones.
fn visibleItem(index: u32) -> u32 {
    let isCrossed = view.section != 0u && cutOfPlacedBox(clusterBox(clusters[index]), instanceAt(clusters[index].instance)).some != 0u;
    return index | (viewIndex << VIEW_SHIFT) | select(0u, CROSSED, isCrossed);
}
