#include "raster/opaque.wgsl"
#include "raster/whole.wgsl"

fn solidSamples(inputs: FragmentInputs, pixel: vec2i, depths: vec4f) -> vec4<bool> {
    return vec4(true);
}
