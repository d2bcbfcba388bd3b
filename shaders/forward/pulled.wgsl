// The vertex stage of the GPU-driven mode: one instance for each visible cluster, with vertices pulled from the page.

#include "cull/visible.wgsl"
#include "forward/varyings.wgsl"
#include "material/table_textures.wgsl"
#include "scene/objects.wgsl"

@group(2) @binding(3) var<storage, read> visible: VisibleClusters;

fn pullUv(shape: u32, uvSet: u32, vertex: u32) -> vec2f {
    if (uvSet >= UV_SETS) {
        return vec2f(0.0);
    }
    return readAttribute(shapeStream(shape, ATTRIBUTE_UV + uvSet), vertex, vec4f(0.0)).xy;
}

fn pullVertex(shape: u32, vertex: u32) -> Vertex {
    return Vertex(
        readElement(shapeStream(shape, ATTRIBUTE_POSITION), vertex).xyz,
        readAttribute(shapeStream(shape, ATTRIBUTE_NORMAL), vertex, vec4f(0.0)).xyz,
        readAttribute(shapeStream(shape, ATTRIBUTE_TANGENT), vertex, vec4f(0.0)),
        readAttribute(shapeStream(shape, ATTRIBUTE_COLOR), vertex, vec4f(1.0)),
        pullUv(shape, 0u, vertex), pullUv(shape, 1u, vertex), pullUv(shape, 2u, vertex), pullUv(shape, 3u, vertex));
}

@vertex
fn vertexMain(@builtin(vertex_index) place: u32, @builtin(instance_index) instance: u32) -> Varyings {
    let index = visible.items[instance];
    let cluster = clusters[index];
    let id = index * CLUSTER_TRIANGLES + place / 3u;
    if (!triangleExists(cluster, id)) {
        return Varyings();
    }
    // One pipeline draws mirrored nodes too, so their winding is put right here.
    let placement = placements[cluster.placement];
    let corner = select(place % 3u, 2u - place % 3u, (placement.flags & PLACEMENT_MIRRORED) != 0u);
    let vertex = triangleVertices(cluster.shape, triangleOf(cluster, id))[corner];
    var out = placeVertex(pullVertex(cluster.shape, vertex), placement, vec3u(clusterMaterial(cluster), clusterTraits(cluster), id));
    if (shapeArity(cluster.shape) < 3u) {
        out.clip = clipFromScreen(loadTriangle(cluster, id).screen[corner]);
    }
    return out;
}
