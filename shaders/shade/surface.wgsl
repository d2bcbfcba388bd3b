// The one shading function, for both rasterisers and every binding mode.

#include "light/ambient.wgsl"
#include "paint/decals.wgsl"
#include "picture/effects.wgsl"

// Exposed radiance towards the viewer, and the fourth component that is described at SAMPLE_LIT. In an overlay, a
// triangle only hides what is behind it: it has no alpha, and a red that picture/samples.wgsl knows.
fn shadeSurface(material: Material, surface: Surface, pixel: vec2i, isBlended: bool) -> vec4f {
    if (frame.isOverlay != 0u && !surface.isLineOrPoint) {
        return vec4f(BRIGHTEST, 0.0, 0.0, select(SAMPLE_LIT, 0.0, isBlended));
    }
    let toViewer = directionToViewer(surface.position);
    let bsdf = paintedMaterial(material, surface, toViewer, isBlended);
    var occlusion = vec3f(bsdf.occlusion);
    if (OCCLUDED && (view.effects & EFFECT_OCCLUSION) != 0u && !isBlended) {
        // An occlusion texture already holds much of the same, and what is seen through glass is not dimmed.
        occlusion = min(occlusion, withBounces(mix(ambientVisibilityAt(pixel), 1.0, bsdf.transmission), bsdf.baseColor.rgb));
    }
    let alpha = saturate(bsdf.baseColor.a);
    if (view.style >= STYLE_HIDDEN_LINE && !isBlended) {
        return vec4f(bsdf.baseColor.rgb, select(SAMPLE_LIT, SAMPLE_UNLIT, frame.targetKind == TARGET_PICTURE));
    }
    // Nothing shades the lines over a traced picture, so the high exposure of a dim room would burn them out.
    let exposure = select(frame.exposure, min(frame.exposure, 1.0), frame.isOverlay != 0u);
    // KHR_materials_unlit shows the base colour alone. So do lines and points without normals, with what they emit
    // (glTF 2.0, section 3.9.7).
    if (has(bsdf, FEATURE_UNLIT) || (surface.isLineOrPoint && all(surface.normal == vec3f(0.0)))) {
        let emissive = select(bsdf.emissive, vec3f(0.0), has(bsdf, FEATURE_UNLIT));
        let color = (bsdf.baseColor.rgb + emissive) * exposure;
        if (has(bsdf, FEATURE_UNLIT) && unlitSkipsToneMap()) {
            return vec4f(saturate(color), select(SAMPLE_UNLIT, -alpha, isBlended));
        }
        return vec4f(color, select(SAMPLE_LIT, alpha, isBlended));
    }
    let terms = viewTermsOf(bsdf, surface, toViewer);
    let ambient = ambientLight(bsdf, terms, surface, occlusion);
    let radiance = (ambient.rgb + punctualLight(bsdf, terms, surface) + bsdf.emissive * (1.0 - terms.coat)) * exposure;
    if (!isBlended) {
        return vec4f(radiance, SAMPLE_LIT + ambient.a);
    }
    // Blended glass shows the background by having less alpha, and keeps its premultiplied colour.
    let opacity = max(1.0 - ambient.a, saturate(maxComponent(radiance)));
    return vec4f(radiance / max(opacity, 1e-4), alpha * opacity);
}
