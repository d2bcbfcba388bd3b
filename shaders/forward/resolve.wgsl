// Finishes the pixels that forward shading drew.

#include "forward/color_target.wgsl"
#include "picture/finish.wgsl"

@group(2) @binding(0) var opaqueColor: ColorTarget;
@group(2) @binding(1) var<storage, read_write> fragments: array<u32>;
@group(2) @binding(2) var picture: texture_storage_2d<rgba8unorm, write>;
@group(2) @binding(3) var radianceOut: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn resolvePixels(@builtin(global_invocation_id) thread: vec3u) {
    let place = vec2i(thread.xy);
    if (any(place >= view.tileSize)) {
        return;
    }
    finishPixel(view.tileOrigin + place, opaqueColors(view.tileOrigin + place));
}
