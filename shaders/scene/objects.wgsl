// The start of group 2 in the GPU-driven passes, and the triangles that it holds.

#include "scene/instance_at.wgsl"
#include "scene/section.wgsl"
#include "scene/shape.wgsl"
#include "scene/view.wgsl"

@group(2) @binding(0) var<storage, read> clusters: array<Cluster>;
@group(2) @binding(1) var<storage, read> instances: array<Instance>;
@group(2) @binding(2) var<storage, read> page: array<u32>;

fn clusterTraits(cluster: Cluster) -> u32 {
    return cluster.materialAndTraits & ((1u << CLUSTER_TRAIT_BITS) - 1u);
}

fn clusterMaterial(cluster: Cluster) -> u32 {
    return (cluster.materialAndTraits >> CLUSTER_TRAIT_BITS) * MATERIAL_ALIGNMENT;
}

fn clusterRun(cluster: Cluster) -> u32 {
    return cluster.pageAndRun & ((1u << CLUSTER_RUN_BITS) - 1u);
}

fn isInBatch(cluster: Cluster) -> bool {
    return isInBatchAs(cluster, clusterTraits(cluster));
}

// A ghost's clusters are blended, whatever their material.
fn isInStyledBatch(cluster: Cluster) -> bool {
    var traits = clusterTraits(cluster);
    if (batch.styles != 0u) {
        let styles = instanceAt(cluster.instance).flags & batch.styles;
        traits = select(traits, (traits & ~(TRAIT_SOLID | TRAIT_MASKED)) | TRAIT_BLENDED | TRAIT_GHOSTED, (styles & INSTANCE_GHOSTED) != 0u);
        traits |= select(TRAIT_UNHIGHLIGHTED, 0u, (styles & INSTANCE_HIGHLIGHTED) != 0u);
    }
    return isInBatchAs(cluster, traits);
}

fn isInBatchAs(cluster: Cluster, traits: u32) -> bool {
    let onPage = cluster.pageAndRun >> CLUSTER_RUN_BITS == batch.page;
    return onPage && (traits & batch.anyTraits) != 0u && (traits & batch.noTraits) == 0u;
}

fn clusterOf(id: u32) -> Cluster {
    return clusters[id / CLUSTER_TRIANGLES];
}

// Which triangle of its shape an id names.
fn triangleOf(cluster: Cluster, id: u32) -> u32 {
    return clusterRun(cluster) * CLUSTER_TRIANGLES + id % CLUSTER_TRIANGLES;
}

// A shape's last cluster is seldom full.
fn triangleExists(cluster: Cluster, id: u32) -> bool {
    return triangleOf(cluster, id) < page[cluster.shape + SHAPE_TRIANGLES];
}

struct Triangle {
    id: u32,
    cluster: Cluster,
    instance: Instance,
    vertices: vec3u,
    // A column for each corner.
    world: mat3x3f,
    screen: mat3x4f,
    // For a line, how far each corner is from its first vertex towards its second.
    along: vec3f,
}

// A line is cut where it passes behind the camera. Beyond that, its quad would twist.
fn placesAlongLine(screen: mat3x4f, isSecondHalf: bool) -> vec3f {
    let w = vec2f(screen[0].w, screen[1].w);
    let isCut = (w < vec2f(0.0)) & (w.yx > vec2f(0.0));
    let ends = select(vec2f(0.0, 1.0), vec2f(w.x / select(1.0, w.x - w.y, any(isCut))), isCut);
    return vec3f(ends, select(ends.y, ends.x, isSecondHalf));
}

// The values at a line's corners, from those at its two vertices.
fn alongLine(first: vec4f, second: vec4f, along: vec3f) -> mat3x4f {
    return mat3x4f(mix(first, second, along.x), mix(first, second, along.y), mix(first, second, along.z));
}

// Spreads half of a line or point, whose corners lie on its ends, into half of a quad. A line is one pixel wide.
fn widenLineOrPoint(screen: mat3x4f, isPoint: bool, isSecondHalf: bool) -> mat3x4f {
    var along = vec2f(0.5 * view.pointSize, 0.0);
    var across = along.yx;
    if (!isPoint) {
        let normal = cross(screen[0].xyw, screen[1].xyw).xy;
        let scaled = normal / max(max(abs(normal.x), abs(normal.y)), 1e-30);
        along = vec2f(0.0);
        across = scaled * (0.5 / max(length(scaled), 1.0));
    }
    let third = select(along - across, across - along, isSecondHalf);
    return screen + mat3x4f(
        vec4f((-along - across) * screen[0].w, 0.0, 0.0),
        vec4f((along + across) * screen[1].w, 0.0, 0.0),
        vec4f(third * screen[2].w, 0.0, 0.0));
}

fn loadTriangle(cluster: Cluster, id: u32) -> Triangle {
    let instance = instanceAt(cluster.instance);
    let vertices = triangleVertices(cluster.shape, triangleOf(cluster, id));
    let local = readElements(shapeStream(cluster.shape, ATTRIBUTE_POSITION), vertices);
    var world = mat3x3f(worldFromLocal(instance, local[0].xyz), worldFromLocal(instance, local[1].xyz), worldFromLocal(instance, local[2].xyz));
    var screen = mat3x4f(screenFromWorld(world[0]), screenFromWorld(world[1]), screenFromWorld(world[2]));
    let arity = shapeArity(cluster.shape);
    var along = vec3f();
    if (LINES_OR_POINTS && arity < 3u) {
        let isSecondHalf = (id & 1u) != 0u;
        along = placesAlongLine(screen, isSecondHalf);
        let cut = alongLine(vec4f(world[0], 1.0), vec4f(world[1], 1.0), along);
        world = mat3x3f(cut[0].xyz, cut[1].xyz, cut[2].xyz);
        screen = widenLineOrPoint(alongLine(screen[0], screen[1], along), arity == 1u, isSecondHalf);
    }
    return Triangle(id, cluster, instance, vertices, world, screen, along);
}
