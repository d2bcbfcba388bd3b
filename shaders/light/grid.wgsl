// Grids over the view's frustum, even in the picture and in the logarithm of depth (Olsson et al. 2012, "Clustered
// Deferred and Forward Shading"). The module declares `frame`. The slice at distance d is log2(d) * slicing.x + slicing.y.

#include "shared/frame.wgsl"

// Right, up and distance ahead.
fn viewFromWorld(position: vec3f) -> vec3f {
    return position * mat3x3f(frame.right, frame.up, -frame.back);
}

fn halfViewSize(depth: f32) -> vec2f {
    return frame.lensSlope * depth + frame.lensOffset;
}

fn sliceAt(depth: f32, slicing: vec2f) -> f32 {
    return log2(max(depth, 1e-30)) * slicing.x + slicing.y;
}

fn depthOfSlice(slice: f32, slicing: vec2f) -> f32 {
    return exp2((slice - slicing.y) / slicing.x);
}

// The outermost cells take whatever lies beyond them.
fn cellAt(position: vec3f, cells: vec3u, slicing: vec2f) -> vec3u {
    let p = viewFromWorld(position);
    let place = vec3f((0.5 + 0.5 * (p.xy / halfViewSize(p.z) - frame.lensShift)) * vec2f(cells.xy), sliceAt(p.z, slicing));
    return vec3u(clamp(place, vec3f(0.0), vec3f(cells) - 1.0));
}

fn cellNumber(cell: vec3u, cells: vec3u) -> u32 {
    return (cell.z * cells.y + cell.y) * cells.x + cell.x;
}
