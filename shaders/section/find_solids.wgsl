// Finds the nodes whose opaque triangles enclose a volume. By the divergence theorem, over a closed surface the integral
// of the normal n is zero, and that of x n^T is the volume times the identity. Unlike matching edges, this needs no
// adjacency, and forgives split vertices, T-junctions and rounding at seams.

#include "cull/bounds.wgsl"
#include "section/solids.wgsl"

@group(2) @binding(3) var<storage, read_write> solids: array<Solid>;
// From its end backwards, for each cluster, the instance that names its solid. wind.wgsl has no binding to spare.
@group(2) @binding(4) var<storage, read_write> windings: array<u32>;
// For each instance, a number that it shares with the others of its element, or NO_GROUP.
@group(2) @binding(5) var<storage, read> groups: array<u32>;

const NO_GROUP = 0xffffffffu;

// How far the integrals may be off, against the volume.
const LEAK = 2e-3;

// Four mixtures of the entries of x a^T, each of which is zero for a multiple of the identity.
fn imbalanceOf(x: vec3f, a: vec3f) -> vec4f {
    let diagonal = x * a;
    return vec4f(diagonal.xy - diagonal.yz, dot(x * a.yzx, vec3f(1.0, 0.73, -0.41)), dot(x * a.zxy, vec3f(0.59, -1.0, 0.83)));
}

// Adds a piece with this vector area, at `place` from the origin of the sums.
fn addArea(sums: ptr<function, Solid>, place: vec3f, area: vec3f) {
    sums.areaAndVolume += vec4f(area, dot(place, area) / 3.0);
    sums.imbalance += imbalanceOf(place, area);
}

fn isOpenPartOfGroup(index: u32) -> bool {
    return groups[clusters[index].instance] != NO_GROUP && solids[index].kind != SOLID_NODE;
}

// Runs once for each page. A cluster's sums are about the centre of its box. Those for groups are in the world's axes.
@compute @workgroup_size(CULL_BLOCK)
fn measureClusters(@builtin(global_invocation_id) thread: vec3u) {
    let isForGroups = batch.step == STEP_GROUPS;
    if (thread.x >= batch.clusterCount || !isInBatch(clusters[thread.x]) || (isForGroups && !isOpenPartOfGroup(thread.x))) {
        return;
    }
    let cluster = clusters[thread.x];
    let instance = instances[cluster.instance];
    let box = clusterBox(cluster);
    let isPosed = pageBox(cluster.shape + SHAPE_BOX).extent.x < 0.0;
    var sums = Solid(box.center - box.extent, 0u, box.center + box.extent, u32(isPosed), vec4f(), vec4f());
    var linear = mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
    var counts = boundsSolid(clusterTraits(cluster));
    if (isForGroups) {
        linear = linearPart(instance);
        sums.low = worldFromLocal(instance, box.center);
        sums.high = sums.low;
        counts &= (instance.flags & (INSTANCE_HIDDEN | INSTANCE_GHOSTED)) == 0u;
    }
    let half = select(0.5, -0.5, isForGroups && (instance.flags & INSTANCE_MIRRORED) != 0u);
    let positions = shapeStream(cluster.shape, ATTRIBUTE_POSITION);
    for (var i = 0u; counts && i < CLUSTER_TRIANGLES && triangleExists(cluster, i); i++) {
        let corners = readElements(positions, triangleVertices(cluster.shape, triangleOf(cluster, i)));
        let a = linear * (corners[0].xyz - box.center);
        let b = linear * (corners[1].xyz - box.center);
        let c = linear * (corners[2].xyz - box.center);
        addArea(&sums, (a + b + c) / 3.0, half * cross(b - a, c - a));
    }
    solids[thread.x] = sums;
}

fn centerOf(solid: Solid) -> vec3f {
    return 0.5 * (solid.low + solid.high);
}

// A surface that is inside out, such as a room or a sky, has a negative volume.
fn isClosed(sums: Solid) -> bool {
    let volume = sums.areaAndVolume.w;
    return volume > 0.0 && length(sums.areaAndVolume.xyz) <= LEAK * pow(volume, 2.0 / 3.0) && length(sums.imbalance / volume) <= LEAK;
}

fn addPart(sums: ptr<function, Solid>, part: Solid, origin: vec3f) {
    addArea(sums, centerOf(part) - origin, part.areaAndVolume.xyz);
    sums.areaAndVolume.w += part.areaAndVolume.w;
    sums.imbalance += part.imbalance;
}

fn nameSolid(index: u32, instance: u32) {
    windings[arrayLength(&windings) - 1u - index] = instance;
}

// A node's clusters are consecutive. The thread of the first classifies them all.
@compute @workgroup_size(CULL_BLOCK)
fn classifyNodes(@builtin(global_invocation_id) thread: vec3u) {
    let first = thread.x;
    if (first >= batch.clusterCount || (first > 0u && clusters[first - 1u].instance == clusters[first].instance)) {
        return;
    }
    var node = solids[first];
    let origin = centerOf(node);
    var end = first + 1u;
    for (; end < batch.clusterCount && clusters[end].instance == clusters[first].instance; end++) {
        let part = solids[end];
        addPart(&node, part, origin);
        node.low = min(node.low, part.low);
        node.high = max(node.high, part.high);
        node.isPosed |= part.isPosed;
    }
    node.kind = select(0u, SOLID_NODE, isClosed(node));
    for (var i = first; i < end; i++) {
        solids[i] = node;
        nameSolid(i, clusters[first].instance);
    }
}

// The same for the nodes of a group that are not closed by themselves. The first of them names the solid.
@compute @workgroup_size(CULL_BLOCK)
fn classifyGroups(@builtin(global_invocation_id) thread: vec3u) {
    let first = thread.x;
    if (first >= batch.clusterCount) {
        return;
    }
    let group = groups[clusters[first].instance];
    if (group == NO_GROUP || (first > 0u && groups[clusters[first - 1u].instance] == group)) {
        return;
    }
    var sums = Solid();
    var leader = NO_GROUP;
    var end = first;
    for (; end < batch.clusterCount && groups[clusters[end].instance] == group; end++) {
        if (isOpenPartOfGroup(end)) {
            leader = min(leader, end);
            addPart(&sums, solids[end], centerOf(solids[leader]));
        }
    }
    for (var i = leader; i < end && isClosed(sums); i++) {
        if (isOpenPartOfGroup(i)) {
            solids[i].kind = SOLID_GROUP;
            nameSolid(i, clusters[leader].instance);
        }
    }
}
