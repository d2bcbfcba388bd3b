// Tone-maps each sample of a pixel, from its opaque surface or the background and from its blended layers.

#include "ground/grid.wgsl"
#include "picture/blend.wgsl"
#include "picture/display_transform.wgsl"
#include "picture/effects.wgsl"

// A triangle of an overlay leaves the traced picture to show.
fn overlaid(opaque: vec4f) -> vec4f {
    return select(opaque, vec4f(0.0), opaque.r > 0.99 * BRIGHTEST);
}

// The share of the background that an opaque sample shows, which is more than 0 only for glass.
fn clearShare(opaque: vec4f) -> f32 {
    return select(saturate(opaque.a - SAMPLE_LIT), 0.0, opaque.a == SAMPLE_UNLIT);
}

// `litLayers`, `unlitLayers` and `transmittance` are one sample's part of Layers.
fn resolveBlended(opaque: vec4f, background: vec4f, litLayers: vec3f, unlitLayers: vec4f, transmittance: f32) -> vec4f {
    let behind = select(background, vec4f(opaque.rgb, 1.0), opaque.a > 0.0) * transmittance;
    let unlitBehind = select(vec4f(0.0), behind, opaque.a == SAMPLE_UNLIT);
    let lit = vec4f(litLayers, saturate(1.0 - transmittance - unlitLayers.a)) + (behind - unlitBehind);
    return toneMapSample(lit, unlitLayers + unlitBehind, clearShare(opaque) * transmittance);
}

// `covered` has a column for each sample, which is all zero where no opaque surface covers it.
fn resolveSamples(pixel: vec2i, covered: mat4x4f, layers: Layers) -> mat4x4f {
    var opaque = covered;
    var background = backgroundRadiance(pixel);
    if ((view.effects & EFFECT_GROUND) != 0u) {
        background = behindGround(background, groundShadowAt(pixel));
    }
    if (frame.ground.gridCell > 0.0) {
        background = withGrid(background, pixel);
    }
    if (frame.isOverlay != 0u) {
        opaque = mat4x4f(overlaid(covered[0]), overlaid(covered[1]), overlaid(covered[2]), overlaid(covered[3]));
        background = vec4f(0.0);
    }
    // Most pixels show one surface, or none.
    let isEven = all((opaque[0] == opaque[1]) & (opaque[0] == opaque[2]) & (opaque[0] == opaque[3]) & (layers.transmittance == vec4f(1.0)));
    let distinct = select(SAMPLES, 1u, isEven);
    // A loop compiles the tone maps once. Its columns are shifted, as indexing them would put them in memory.
    var rest = layers;
    var samples = mat4x4f();
    for (var i = 0u; i < distinct; i++) {
        let color = resolveBlended(opaque[0], background, rest.color[0], rest.unlit[0], rest.transmittance.x);
        samples = mat4x4f(samples[1], samples[2], samples[3], color);
        opaque = mat4x4f(opaque[1], opaque[2], opaque[3], opaque[3]);
        rest.color = mat4x3f(rest.color[1], rest.color[2], rest.color[3], rest.color[3]);
        rest.unlit = mat4x4f(rest.unlit[1], rest.unlit[2], rest.unlit[3], rest.unlit[3]);
        rest.transmittance = rest.transmittance.yzww;
    }
    if (distinct == 1u) {
        samples = mat4x4f(samples[3], samples[3], samples[3], samples[3]);
    }
    if (frame.isOverlay != 0u) {
        // The traced picture is tone-mapped already.
        let traced = tracedPixel(pixel - view.tileOrigin);
        samples += mat4x4f(traced * (1.0 - samples[0].a), traced * (1.0 - samples[1].a), traced * (1.0 - samples[2].a), traced * (1.0 - samples[3].a));
    }
    return samples;
}
