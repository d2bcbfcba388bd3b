// Draws the line where a plane cuts a surface that bounds no solid. Seen along the surface, as a wall is in a plan, there
// would be nothing else to show. The line's samples get a winding, and so become caps.

#include "cull/bounds.wgsl"
#include "scene/dispatch.wgsl"
#include "section/cap_id.wgsl"
#include "section/solids.wgsl"

@group(2) @binding(3) var<storage, read> solids: array<Solid>;
@group(2) @binding(4) var<storage, read_write> windings: array<atomic<u32>>;

// In pixels.
const HALF_WIDTH = 1.0;

// The two ends of each, in pixels from the picture's centre.
var<workgroup> segments: array<vec4f, CLUSTER_TRIANGLES>;
var<workgroup> segmentCount: atomic<u32>;

// Narrows a stretch of a segment to where a function, which has these values at its two ends, is not negative.
fn clipStretch(stretch: vec2f, values: vec2f) -> vec2f {
    if (all(values < vec2f(0.0))) {
        return vec2f(1.0, 0.0);
    }
    let crossing = values.x / select(values.x - values.y, 1.0, values.x == values.y);
    return select(stretch, vec2f(max(stretch.x, crossing), min(stretch.y, crossing)), values < vec2f(0.0));
}

// Lists the part of the triangle's cut that is in the tile, and that the other planes keep.
fn listSegment(corners: mat3x3f, plane: u32) {
    let heights = vec3f(sectionDistance(plane, corners[0]), sectionDistance(plane, corners[1]), sectionDistance(plane, corners[2]));
    let isAbove = heights > vec3f(0.0);
    if (all(isAbove) || !any(isAbove)) {
        return;
    }
    // One corner is alone on its side.
    let lone = select(select(0u, 1u, isAbove.x == isAbove.z), 2u, isAbove.x == isAbove.y);
    let others = (lone + vec2u(1u, 2u)) % 3u;
    let a = mix(corners[lone], corners[others.x], heights[lone] / (heights[lone] - heights[others.x]));
    let b = mix(corners[lone], corners[others.y], heights[lone] / (heights[lone] - heights[others.y]));
    var stretch = vec2f(0.0, 1.0);
    for (var rest = view.section & ~(1u << plane); rest != 0u; rest &= rest - 1u) {
        let other = firstTrailingBit(rest);
        stretch = clipStretch(stretch, -vec2f(sectionDistance(other, a), sectionDistance(other, b)));
    }
    for (var i = 0; i < FRUSTUM_PLANES; i++) {
        stretch = clipStretch(stretch, view.planes[i] * mat2x4f(vec4f(a, 1.0), vec4f(b, 1.0)));
    }
    if (stretch.x < stretch.y) {
        let start = screenFromWorld(mix(a, b, stretch.x));
        let end = screenFromWorld(mix(a, b, stretch.y));
        segments[atomicAdd(&segmentCount, 1u)] = vec4f(start.xy / start.w, end.xy / end.w);
    }
}

fn markPixel(pixel: vec2i, ends: vec4f, winding: u32) {
    if (any(pixel < view.tileOrigin) || any(pixel >= view.tileOrigin + view.tileSize)) {
        return;
    }
    let along = ends.zw - ends.xy;
    for (var i = 0u; i < SAMPLES; i++) {
        let offset = samplePlace(pixel, i) - ends.xy;
        if (distance(offset, along * saturate(dot(offset, along) / max(dot(along, along), 1e-12))) <= HALF_WIDTH) {
            atomicMax(&windings[sampleIndex(pixel, i)], winding);
        }
    }
}

// The threads take steps along its longer axis in turn, and each tests the pixels across it.
fn drawSegment(ends: vec4f, winding: u32, lane: u32) {
    const REACH = 2;
    let inPicture = ends + 0.5 * vec2f(view.size).xyxy;
    let isSteep = abs(ends.w - ends.y) > abs(ends.z - ends.x);
    let e = select(inPicture, inPicture.yxwz, isSteep);
    let bounds = vec2i(floor(clamp(vec2f(min(e.x, e.z), max(e.x, e.z)), vec2f(-4.0), vec2f(32768.0))));
    for (var step = bounds.x - 1 + i32(lane); step <= bounds.y + 1; step += i32(CLUSTER_TRIANGLES)) {
        let middle = i32(floor(mix(e.y, e.w, saturate((f32(step) + 0.5 - e.x) / select(e.z - e.x, 1.0, e.z == e.x)))));
        for (var across = middle - REACH; across <= middle + REACH; across++) {
            markPixel(select(vec2i(step, across), vec2i(across, step), isSteep), ends, winding);
        }
    }
}

// Runs once for each page, with a workgroup for each cluster.
@compute @workgroup_size(CLUSTER_TRIANGLES)
fn drawCutLines(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(num_workgroups) workgroups: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let index = unfoldedIndex(workgroup, workgroups);
    if (index >= batch.clusterCount) {
        return;
    }
    let cluster = clusters[index];
    let instance = instances[cluster.instance];
    let cut = cutOfPlacedBox(clusterBox(cluster), instance);
    let isShown = isInBatch(cluster) && (instance.flags & (INSTANCE_HIDDEN | INSTANCE_GHOSTED)) == 0u;
    if (!isShown || cut.whole != 0u || (cut.some & view.sectionEntries) == 0u || (solids[index].kind != 0u && boundsSolid(clusterTraits(cluster)))) {
        return;
    }
    for (var planes = cut.some & view.sectionEntries; planes != 0u; planes &= planes - 1u) {
        if (lane == 0u) {
            atomicStore(&segmentCount, 0u);
        }
        workgroupBarrier();
        let id = index * CLUSTER_TRIANGLES + lane;
        if (triangleExists(cluster, id)) {
            listSegment(loadTriangle(cluster, id).world, firstTrailingBit(planes));
        }
        workgroupBarrier();
        let count = atomicLoad(&segmentCount);
        for (var i = 0u; i < count; i++) {
            drawSegment(segments[i], (cluster.instance << WINDING_COUNT_BITS) + 1u, lane);
        }
        workgroupBarrier();
    }
}
