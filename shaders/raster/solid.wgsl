#include "raster/opaque.wgsl"

fn isCutAway(triangle: Triangle, pixel: vec2i) -> bool {
    return false;
}
