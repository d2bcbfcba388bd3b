// Writes the commands that draw the hardware rasteriser's triangles, and an index buffer that takes them in scene order.
// The later of two triangles at one depth then wins, whichever was listed first. Ids are distinct, so sorting is counting.

#include "cull/behind_pyramid.wgsl"
#include "raster/hardware_triangles.wgsl"
#include "scene/dispatch.wgsl"

struct Commands {
    draw: vec4u,
    eachTriangle: vec4u,
}

@group(2) @binding(0) var<storage, read_write> hardware: HardwareTriangles;
// A bit for each id. It is clear between uses.
@group(2) @binding(1) var<storage, read_write> marks: array<atomic<u32>>;
// For each cluster, the triangles before it in its block. Then for each block, those in the blocks before it.
@group(2) @binding(2) var<storage, read_write> offsets: array<u32>;
@group(2) @binding(3) var<storage, read_write> indices: array<u32>;
@group(2) @binding(4) var<storage, read_write> commands: Commands;
@group(2) @binding(5) var<storage, read> pyramid: array<f32>;
@group(2) @binding(6) var<storage, read_write> drawIndexed: array<u32, 5>;

const CLUSTER_WORDS = CLUSTER_TRIANGLES / 32u;

// With STEP_DEPTH it takes the triangles that have been listed since the last time. Otherwise it takes them all, and
// empties the list.
@compute @workgroup_size(1)
fn countTriangles() {
    let count = atomicLoad(&hardware.count);
    let isLast = batch.step != STEP_DEPTH;
    let first = select(hardware.first, 0u, isLast);
    let end = min(count, arrayLength(&hardware.items));
    hardware.peak = max(hardware.peak, count);
    hardware.first = select(end, 0u, isLast);
    hardware.end = end;
    atomicStore(&hardware.count, select(count, 0u, isLast));
    let workgroups = foldedSize((end + CULL_BLOCK - 1u) / CULL_BLOCK);
    commands = Commands(vec4u(3u * (end - first), 1u, 3u * first, 0u), vec4u(workgroups, 1u, 0u));
}

fn isHidden(triangle: HardwareTriangle, nearest: f32) -> bool {
    let a = vec2f(triangle[0].x, -triangle[0].y);
    let b = vec2f(triangle[1].x, -triangle[1].y);
    let c = vec2f(triangle[2].x, -triangle[2].y);
    let bounds = vec4f(min(a, min(b, c)), max(a, max(b, c)));
    return isRectBehindPyramid(bounds * (0.5 * VIEWPORT_SIDE) + vec4f(view.tileSize.xyxy / 2), nearest * (1.0 + WIDEST_TIE));
}

// After a depth prepass, it also drops the triangles that are hidden, and moves the others forward by their tolerance.
@compute @workgroup_size(CULL_BLOCK)
fn markTriangles(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(num_workgroups) workgroups: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let place = unfoldedIndex(workgroup, workgroups) * CULL_BLOCK + lane;
    if (place >= hardware.end) {
        return;
    }
    let triangle = hardware.items[place];
    if (batch.step == STEP_ID) {
        let w = vec3f(triangle[0].w, triangle[1].w, triangle[2].w);
        let z = vec3f(triangle[0].z, triangle[1].z, triangle[2].z) * (1.0 + bitcast<f32>(triangle[1].word)) + w * bitcast<f32>(triangle[2].word);
        if (batch.occlusion == OCCLUSION_TESTED && all(w == vec3f(1.0)) && isHidden(triangle, max(z.x, max(z.y, z.z)))) {
            return;
        }
        hardware.items[place][0].z = z.x;
        hardware.items[place][1].z = z.y;
        hardware.items[place][2].z = z.z;
    }
    let id = triangle[0].word;
    atomicOr(&marks[id / 32u], 1u << (id % 32u));
}

// How many of the first `end` triangles of a cluster are marked.
fn marksBefore(cluster: u32, end: u32) -> u32 {
    var count = 0u;
    for (var first = 0u; first < end; first += 32u) {
        count += countOneBits(atomicLoad(&marks[cluster * CLUSTER_WORDS + first / 32u]) << (32u - min(end - first, 32u)));
    }
    return count;
}

var<workgroup> sums: array<u32, CULL_BLOCK>;

// The sum of the values of this thread and the earlier ones (Hillis and Steele 1986).
fn prefixSum(value: u32, lane: u32) -> u32 {
    var sum = value;
    for (var reach = 1u; reach < CULL_BLOCK; reach *= 2u) {
        sums[lane] = sum;
        workgroupBarrier();
        sum += select(0u, sums[(lane - reach) % CULL_BLOCK], lane >= reach);
        workgroupBarrier();
    }
    return sum;
}

@compute @workgroup_size(CULL_BLOCK)
fn sumClusters(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
    let cluster = block.x * CULL_BLOCK + lane;
    let exists = cluster < batch.clusterCount;
    let count = marksBefore(cluster, select(0u, CLUSTER_TRIANGLES, exists));
    let sum = prefixSum(count, lane);
    if (exists) {
        offsets[cluster] = sum - count;
    }
    if (lane == CULL_BLOCK - 1u) {
        offsets[batch.clusterCount + block.x] = sum;
    }
}

@compute @workgroup_size(CULL_BLOCK)
fn sumBlocks(@builtin(local_invocation_index) lane: u32) {
    let blocks = (batch.clusterCount + CULL_BLOCK - 1u) / CULL_BLOCK;
    let share = (blocks + CULL_BLOCK - 1u) / CULL_BLOCK;
    let first = batch.clusterCount + lane * share;
    let end = min(first + share, batch.clusterCount + blocks);
    var own = 0u;
    for (var i = first; i < end; i++) {
        own += offsets[i];
    }
    var before = prefixSum(own, lane) - own;
    for (var i = first; i < end; i++) {
        let count = offsets[i];
        offsets[i] = before;
        before += count;
    }
    if (lane == CULL_BLOCK - 1u) {
        drawIndexed = array(3u * before, 1u, 0u, 0u, 0u);
    }
}

@compute @workgroup_size(CULL_BLOCK)
fn writeIndices(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(num_workgroups) workgroups: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let place = unfoldedIndex(workgroup, workgroups) * CULL_BLOCK + lane;
    let id = hardware.items[place][0].word;
    if (place < hardware.end && (atomicLoad(&marks[id / 32u]) & (1u << (id % 32u))) != 0u) {
        let cluster = id / CLUSTER_TRIANGLES;
        let rank = offsets[batch.clusterCount + cluster / CULL_BLOCK] + offsets[cluster] + marksBefore(cluster, id % CLUSTER_TRIANGLES);
        for (var corner = 0u; corner < 3u; corner++) {
            indices[3u * rank + corner] = 3u * place + corner;
        }
    }
}
