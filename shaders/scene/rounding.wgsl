// WGSL lets a compiler reassociate sums, and fuse or split multiply-adds, differently at each place in the code. A value
// that has passed through an integer operation with a number from a buffer is opaque to it. So what lies before and after
// is rounded separately, as written. `zero` must be such a number.

#include "shared/scene.wgsl"

fn opaque3(value: vec3f, zero: u32) -> vec3f {
    return bitcast<vec3f>(bitcast<vec3u>(value) ^ vec3u(zero));
}

fn opaque4(value: vec4f, zero: u32) -> vec4f {
    return bitcast<vec4f>(bitcast<vec4u>(value) ^ vec4u(zero));
}

// A position is a float and what rounding left out. The large parts cancel first, so nothing is lost.
fn twoFloatDifference(a: vec3f, aRest: vec3f, b: vec3f, bRest: vec3f, zero: u32) -> vec3f {
    return opaque3(a - b, zero) + opaque3(aRest - bRest, zero);
}

// The rounded part.
fn translationOf(instance: Instance) -> vec3f {
    return vec3f(instance.rows[0].w, instance.rows[1].w, instance.rows[2].w);
}
