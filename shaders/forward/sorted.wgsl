// The vertex stage of the modes that the CPU sorts. The module adds `drawnObject`, from an object_*.wgsl.

#include "forward/varyings.wgsl"
#include "material/bound_textures.wgsl"

// Whether the colour's fourth component is only padding.
override OPAQUE_COLORS: bool = false;

@vertex
fn vertexMain(vertex: Vertex, @builtin(vertex_index) index: u32, @builtin(instance_index) drawIndex: u32) -> Varyings {
    let object = drawnObject(drawIndex);
    // Core WebGPU does not number triangles, so their first vertices stand in for settling ties between blended ones.
    let id = object.firstId + min(index, object.idCount - 1u);
    // The material's group starts at its first row.
    var out = placeVertex(vertex, object.instance, vec3u(0u, object.traits, id));
    out.color.a = select(out.color.a, 1.0, OPAQUE_COLORS);
    return out;
}
