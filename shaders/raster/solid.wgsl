#include "raster/opaque.wgsl"

fn isCutAway(triangle: Triangle, pixel: vec2i, depths: vec4f) -> bool {
    return false;
}
