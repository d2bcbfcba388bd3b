// The fragment stages of opaque surfaces, which are drawn once for their depths and then for their colours. Writing the
// sample mask slows the depth test, so each has a plain form for pipelines that cut nothing away.

#include "forward/fragment.wgsl"
#include "material/alpha_to_coverage.wgsl"
#include "raster/coplanar.wgsl"

// The samples that neither the section nor the material cuts away.
fn sampleMask(in: Varyings, surface: Surface) -> u32 {
    var kept = keptSamples(in);
    if (DISCARDS) {
        let depth = fragmentDepth(in).center;
        let material = loadMaterial(in.object.x);
        if (hasFeature(material, FEATURE_MASKED)) {
            kept &= samplesCovered(baseColor(material, surface).a, fragmentPixel(in), depth);
        }
    }
    return dot(vec4u(kept & samplesInUse()), SAMPLE_BITS);
}

fn opaqueColor(in: Varyings, surface: Surface) -> vec4f {
    return min(max(shadeSurface(loadMaterial(in.object.x), surface, fragmentPixel(in), false), vec4f(0.0)), vec4f(BRIGHTEST));
}

@fragment
fn depthMain() {
}

@fragment
fn cutDepthMain(in: Varyings, @builtin(front_facing) isFront: bool) -> @builtin(sample_mask) u32 {
    return sampleMask(in, fragmentSurface(in, isFront));
}

@fragment
fn fragmentMain(in: Varyings, @builtin(front_facing) isFront: bool) -> @location(0) vec4f {
    return opaqueColor(in, fragmentSurface(in, isFront));
}

struct CutFragment {
    @location(0) color: vec4f,
    @builtin(sample_mask) kept: u32,
}

fn cutFragment(in: Varyings, isFront: bool, shown: u32) -> CutFragment {
    let surface = fragmentSurface(in, isFront);
    let kept = sampleMask(in, surface) & shown;
    if (kept == 0u) {
        discard;
    }
    return CutFragment(opaqueColor(in, surface), kept);
}

@fragment
fn cutFragmentMain(in: Varyings, @builtin(front_facing) isFront: bool) -> CutFragment {
    return cutFragment(in, isFront, 15u);
}

// Draws lines and points over the faces that they lie in.
@fragment
fn lineMain(in: Varyings) -> CutFragment {
    return cutFragment(in, true, dot(vec4u(lineShows(fragmentDepth(in).samples, opaqueDepths(fragmentPixel(in)))), SAMPLE_BITS));
}
