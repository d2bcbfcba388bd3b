// KHR_lights_punctual.

#include "brdf/sheen.wgsl"
#include "light/cursor.wgsl"
#include "light/falloff.wgsl"
#include "light/view_terms.wgsl"
#include "light/shadow.wgsl"
#include "light/shadow_ray.wgsl"

fn specularLobe(bsdf: Bsdf, terms: ViewTerms, l: vec3f, h: vec3f, nDotL: f32) -> f32 {
    let alphas = ggxAlphas(bsdf);
    if (LAYERED && has(bsdf, FEATURE_ANISOTROPY)) {
        let axes = mat3x3f(bsdf.anisotropyTangent, cross(bsdf.normal, bsdf.anisotropyTangent), bsdf.normal);
        return anisotropicGgxLobe(alphas, vec3f((terms.toViewer * axes).xy, terms.nDotV), l * axes, h * axes);
    }
    return ggxLobe(alphas.y, bsdf.normal, h, nDotL, terms.nDotV);
}

// Radiance towards the viewer for unit irradiance from `toLight`. Light from behind is mirrored to the front, as
// KHR_materials_transmission describes.
fn reflectLight(bsdf: Bsdf, terms: ViewTerms, toLight: vec3f) -> vec3f {
    let cosine = dot(bsdf.normal, toLight);
    let nDotL = max(abs(cosine), 1e-4);
    let l = toLight + bsdf.normal * (nDotL - cosine);
    let h = safeNormalize(l + terms.toViewer);
    let grazing = schlickWeight(dot(h, terms.toViewer));
    var lobes: Lobes;
    lobes.fresnel = vec2f(1.0 - grazing, grazing);
    if (cosine > 0.0) {
        lobes.specular = vec3f(specularLobe(bsdf, terms, l, h, nDotL) * nDotL);
        lobes.body = terms.diffuse * (nDotL / PI);
        if (LAYERED && has(bsdf, FEATURE_SHEEN)) {
            lobes.sheen = vec3f(sheenLobe(bsdf.sheenRoughness, dot(bsdf.normal, h), nDotL, terms.nDotV) * nDotL);
        }
    } else if (LAYERED && has(bsdf, FEATURE_TRANSMISSION | FEATURE_DIFFUSE_TRANSMISSION)) {
        let lobe = ggxLobe(ggxAlpha(transmissionRoughness(bsdf)), bsdf.normal, h, nDotL, terms.nDotV);
        lobes.body = (terms.diffuseThrough / PI + bsdf.baseColor.rgb * terms.transmittance * (bsdf.transmission * lobe)) * nDotL;
    }
    if (LAYERED && has(bsdf, FEATURE_CLEARCOAT)) {
        let n = bsdf.clearcoatNormal;
        let lobe = ggxLobe(ggxAlpha(bsdf.clearcoatRoughness), n, safeNormalize(toLight + terms.toViewer), clampedCosine(n, toLight), clampedCosine(n, terms.toViewer));
        lobes.coat = vec3f(lobe * saturate(dot(n, toLight)));
    }
    return combineLobes(bsdf, terms, lobes);
}

// The light's visibility, from 0 in shadow to 1. `face` is the surface's plane normal, on either side.
fn lightVisibility(light: PunctualLight, isLocal: bool, surface: Surface, face: vec3f, toLight: vec3f) -> f32 {
    if (SHADOW_MAPS && light.shadowMaps > 0u) {
        return shadow(light, surface.position, face, toLight);
    }
    if (SHADOW_RAYS) {
        let litSide = select(-face, face, dot(face, toLight) >= 0.0);
        return shadowByRay(light, isLocal, surface.position + litSide * rayClearance(surface));
    }
    return 1.0;
}

fn shine(index: u32, bsdf: Bsdf, terms: ViewTerms, surface: Surface) -> vec3f {
    let light = loadLight(index);
    let isLocal = LOCAL_LIGHTS && index >= frame.directionalLights;
    let incidence = incidenceOf(light, isLocal, surface.position);
    let toLight = incidence.toLight;
    let falloff = incidence.falloff;
    let reachesBehind = has(bsdf, FEATURE_TRANSMISSION | FEATURE_DIFFUSE_TRANSMISSION | FEATURE_CLEARCOAT);
    if (falloff <= 0.0 || (dot(bsdf.normal, toLight) <= 0.0 && !reachesBehind)) {
        return vec3f(0.0);
    }
    return light.intensity * (falloff * lightVisibility(light, isLocal, surface, bsdf.face, toLight)) * reflectLight(bsdf, terms, toLight);
}

fn punctualLight(bsdf: Bsdf, terms: ViewTerms, surface: Surface) -> vec3f {
    var sum = vec3f(0.0);
    if (LIGHTS) {
        var cursor = lightsAt(surface.position);
        for (var index = nextLight(&cursor); index != NO_LIGHT; index = nextLight(&cursor)) {
            sum += shine(index, bsdf, terms, surface);
        }
    }
    return sum;
}
