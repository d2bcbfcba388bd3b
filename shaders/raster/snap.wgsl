// Projection onto the grid of subpixels.

#include "scene/view.wgsl"

// Pixels from the picture's centre within which vertices snap. Differences then fit in 23 bits.
const GUARD_BAND = 8192.0;

fn canSnap(corner: vec4f) -> bool {
    return max(abs(corner.x), abs(corner.y)) <= GUARD_BAND * corner.w && corner.z <= corner.w && corner.w > 0.0;
}

// From pixels about the picture's centre to subpixels from its corner.
fn toSubpixels(position: vec2f) -> vec2i {
    return vec2i(round(position * f32(SUBPIXELS))) + view.size * (SUBPIXELS / 2);
}

fn snap(corner: vec4f) -> vec2i {
    return toSubpixels(alone3(corner.xyz * alone3(vec3f(1.0 / corner.w))).xy);
}

fn pixelCenter(pixel: vec2i) -> vec2i {
    return pixel * SUBPIXELS + SUBPIXELS / 2;
}
