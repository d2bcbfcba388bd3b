// Gathers what the other passes found into one texel a pixel, which picture/effects.wgsl reads.

#include "effects/lines.wgsl"
#include "effects/outline.wgsl"
#include "effects/upsample_occlusion.wgsl"

@group(2) @binding(0) var<storage, read> visibility: array<vec2u>;
@group(2) @binding(1) var<storage, read> edgeLengths: array<u32>;
@group(2) @binding(2) var<storage, read> receivers: array<Receiver>;
@group(2) @binding(3) var<storage, read> highlightShares: array<u32>;
@group(2) @binding(4) var<storage, read> groundShadows: array<f32>;
@group(2) @binding(5) var effectsOut: texture_storage_2d<rg32uint, write>;

// Caps that face away from the view are darker, so that the sides of a box can be told apart. 0 without a cap.
fn capBrightness(id: u32) -> f32 {
    if (!isCap(id)) {
        return 0.0;
    }
    let axis = cross(normalize(view.worldFromScreen[0].xyz), normalize(view.worldFromScreen[1].xyz));
    return mix(0.4, 1.0, abs(dot(capNormal(id), axis)));
}

@compute @workgroup_size(8, 8)
fn composeEffects(
    @builtin(workgroup_id) block: vec3u,
    @builtin(global_invocation_id) thread: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    selectView(block.z);
    var isOutlined = false;
    if ((view.effects & EFFECT_HIGHLIGHT) != 0u) {
        isOutlined = isHighlightNear(view.tileOrigin + 8 * vec2i(block.xy), lane);
    }
    if (any(vec2i(thread.xy) >= view.tileSize)) {
        return;
    }
    let pixel = view.tileOrigin + vec2i(thread.xy);
    var shares = vec4f(1.0, 0.0, 0.0, 0.0);
    var caps = vec4f();
    if ((view.effects & EFFECT_OCCLUSION) != 0u) {
        shares.x = ambientVisibilityOf(pixel);
    }
    if ((view.effects & EFFECT_EDGES) != 0u) {
        shares.y = edgeCoverage(pixel);
    }
    if (isOutlined) {
        shares.z = highlightOpacity(pixel);
    }
    if ((view.effects & EFFECT_GROUND) != 0u) {
        shares.w = groundShadows[pixelIndex(pixel)];
    }
    if ((view.effects & EFFECT_CAPS) != 0u) {
        let ids = loadSamples(pixel).low;
        caps = vec4f(capBrightness(ids.x), capBrightness(ids.y), capBrightness(ids.z), capBrightness(ids.w));
    }
    textureStore(effectsOut, vec2i(thread.xy) + stackOffset(), vec4u(pack4x8unorm(shares), pack4x8unorm(caps), 0u, 0u));
}
