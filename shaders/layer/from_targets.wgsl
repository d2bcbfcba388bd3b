// A Layer of the forward renderer's samples.

#include "forward/color_target.wgsl"
#include "forward/depth_target.wgsl"
#include "layer/keep.wgsl"

@group(2) @binding(6) var opaqueColor: ColorTarget;
@group(2) @binding(7) var opaqueDepth: DepthTarget;

fn takeOpaqueColors(pixel: vec2i) -> mat4x4f {
    return opaqueColors(pixel);
}
