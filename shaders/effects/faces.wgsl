// The normal of a triangle's plane.

#include "effects/positions.wgsl"
#include "scene/objects.wgsl"
#include "scene/vectors.wgsl"

// Zero if it has no area.
fn planeNormal(corners: mat3x3f) -> vec3f {
    return safeNormalize(cross(safeNormalize(corners[1] - corners[0]), safeNormalize(corners[2] - corners[0])));
}

// On the side that is seen. A line or point faces the viewer.
fn visibleFace(triangle: Triangle) -> vec3f {
    let toViewer = towardsViewer(triangle.world[0]);
    let plane = planeNormal(triangle.world);
    let isFlat = shapeArity(triangle.cluster.shape) == 3u && dot(plane, plane) >= 0.5;
    return select(toViewer, select(-plane, plane, dot(plane, toViewer) >= 0.0), isFlat);
}
