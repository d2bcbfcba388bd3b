// Reads `pyramid`, an array of floats that the module declares.

#include "cull/pyramid.wgsl"

// `bounds` has the low and the high corner, in the tile's pixels.
fn isRectBehindPyramid(bounds: vec4f, nearest: f32) -> bool {
    let pixels = vec4u(clamp(bounds, vec4f(0.0), vec4f(view.tileSize.xyxy - 1)));
    let side = max(pixels.z - pixels.x, pixels.w - pixels.y);
    let level = u32(side > 32u) + u32(side > 128u);
    let texels = pixels >> vec4u(pyramidShift(level));
    for (var y = texels.y; y <= texels.w; y++) {
        for (var x = texels.x; x <= texels.z; x++) {
            if (pyramid[pyramidAddress(level, vec2u(x, y))] <= nearest) {
                return false;
            }
        }
    }
    return true;
}
