// Measures around a position that was found from its depth.

#include "scene/view.wgsl"

// The width of a pixel in the world.
fn pixelWidthAt(position: vec3f) -> f32 {
    return length(view.worldFromScreen[0].xyz) * screenFromWorld(position).w;
}

// How far rounding may have moved a position that was found from its depth.
fn roundingAt(position: vec3f) -> f32 {
    return 2e-6 * length(position) + 4e-7 * length(view.worldFromScreen[2].xyz);
}

// The way that a point moves as its depth grows, through either kind of lens.
fn towardsViewer(position: vec3f) -> vec3f {
    let nearer = view.worldFromScreen[2];
    return normalize(nearer.xyz - position * nearer.w);
}
