// The section's test in the fragment stage.

#include "forward/varyings.wgsl"
#include "scene/section.wgsl"

// Which of the pixel's samples the section keeps. A position over w is linear in the picture, so each sample's is exact.
fn keptSamples(in: Varyings) -> vec4<bool> {
    let here = vec4f(in.position, 1.0) * in.clip.w;
    let steps = mat2x4f(dpdxFine(here), dpdyFine(here));
    var kept = 15u;
    if (SECTIONED) {
        for (var i = 0u; i < SAMPLES; i++) {
            let there = here + steps * sampleOffset(i);
            kept ^= u32(isSectionedAway(there.xyz / there.w)) << i;
        }
    }
    return (vec4u(kept) & SAMPLE_BITS) != vec4u(0u);
}
