#include "raster/opaque.wgsl"
#include "raster/whole.wgsl"

fn isCutAway(stencil: Stencil, pixel: vec2i, depths: vec4f) -> bool {
    return false;
}
