// The stencil of a triangle that has no holes.

#include "scene/objects.wgsl"

struct Stencil {
    id: u32,
}

fn stencilOf(triangle: Triangle, isFront: bool) -> Stencil {
    return Stencil(triangle.id);
}
