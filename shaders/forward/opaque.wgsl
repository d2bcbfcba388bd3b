#include "forward/fragment.wgsl"

@fragment
fn fragmentMain(in: Varyings, @builtin(front_facing) isFront: bool) -> @location(0) vec4f {
    let surface = fragmentSurface(in, isFront);
    let material = loadMaterial(in.object.x);
    // Compiled out where the pipeline's cull mode is enough, as a discard slows the depth test.
    if (DISCARDS) {
        let isMasked = (in.object.y & TRAIT_MASKED) != 0u;
        if (isHiddenBackFace(in, isFront) || (isMasked && baseColor(material, surface).a < material.core.alphaCutoff)) {
            discard;
        }
    }
    return vec4f(min(max(shadeSurface(material, surface, false).rgb, vec3f(0.0)), vec3f(BRIGHTEST)), 1.0);
}
