// What the vertex stage hands to the fragment stage.

#include "material/surface.wgsl"
#include "scene/vectors.wgsl"
#include "scene/view.wgsl"

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) color: vec4f,
    @location(4) uv01: vec4f,
    @location(5) uv23: vec4f,
    @location(6) @interpolate(flat) scale: vec3f,
    // The material's row, the traits, the triangle's id and the style.
    @location(7) @interpolate(flat) object: vec4u,
}

// In the mesh's own space, with zeros where an attribute is absent, or white for the colour.
struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) color: vec4f,
    @location(4) uv0: vec2f,
    @location(5) uv1: vec2f,
    @location(6) uv2: vec2f,
    @location(7) uv3: vec2f,
}

// The render target is the tile.
fn clipFromScreen(screen: vec4f) -> vec4f {
    let tileCenter = vec2f(view.tileOrigin) + 0.5 * vec2f(view.tileSize - view.size);
    return vec4f((screen.xy - tileCenter * screen.w) * (vec2f(2.0, -2.0) / vec2f(view.tileSize)), screen.z * DEPTH_SCALE, screen.w);
}

fn placeVertex(vertex: Vertex, instance: Instance, object: vec3u) -> Varyings {
    let linear = linearPart(instance);
    let position = worldFromLocal(instance, vertex.position);
    return Varyings(
        clipFromScreen(screenFromWorld(position)),
        position,
        normalMatrix(linear) * vertex.normal,
        worldTangent(linear, (instance.flags & INSTANCE_MIRRORED) != 0u, vertex.tangent),
        vertex.color,
        vec4f(vertex.uv0, vertex.uv1),
        vec4f(vertex.uv2, vertex.uv3),
        axisLengths(linear),
        vec4u(object, select(0u, styleOf(instance, object.y), STYLED)));
}
