// What the reflection model shares between all lights, for one point and viewer.

#include "brdf/ggx.wgsl"
#include "light/environment.wgsl"
#include "material/evaluate.wgsl"

struct ViewTerms {
    toViewer: vec3f,
    nDotV: f32,
    // lobeAlbedo of the base layer.
    albedo: vec2f,
    // Gains that give back the light that bounces between microfacets more than once.
    dielectricGain: vec3f,
    metalGain: vec3f,
    // The colour of what is scattered back, and of what is scattered through.
    diffuse: vec3f,
    diffuseThrough: vec3f,
    // What passes through a volume's mean thickness.
    transmittance: vec3f,
    sheenAlbedo: f32,
    // The share of light that the clear coat reflects.
    coat: f32,
}

fn clampedCosine(a: vec3f, b: vec3f) -> f32 {
    return clamp(dot(a, b), 1e-4, 1.0);
}

// Along the anisotropy's tangent, and across it.
fn ggxAlphas(bsdf: Bsdf) -> vec2f {
    let alpha = ggxAlpha(bsdf.roughness);
    return vec2f(mix(alpha, 1.0, bsdf.anisotropy * bsdf.anisotropy), alpha);
}

// An index of refraction near 1 bends nothing, so it blurs nothing.
fn transmissionRoughness(bsdf: Bsdf) -> f32 {
    return bsdf.roughness * saturate(2.0 * bsdf.ior - 2.0);
}

// How far the indices of red and blue lie from that of green. KHR_materials_dispersion is 20 over the Abbe number.
fn dispersionSpread(bsdf: Bsdf) -> f32 {
    return 0.025 * (bsdf.ior - 1.0) * bsdf.dispersion;
}

// The sum of all bounces, each of which loses what Fresnel's average lets in (Fdez-Aguera 2019, "A Multiple-Scattering
// Microfacet Model for Real-Time Image-Based Lighting").
fn scatteringGain(f0: vec3f, f90: f32, albedo: vec2f) -> vec3f {
    let average = mix(f0, vec3f(f90), 1.0 / 21.0);
    return 1.0 / (1.0 - average * (1.0 - albedo.x - albedo.y));
}

fn viewTermsOf(bsdf: Bsdf, surface: Surface, toViewer: vec3f) -> ViewTerms {
    var terms: ViewTerms;
    terms.toViewer = toViewer;
    terms.nDotV = clampedCosine(bsdf.normal, toViewer);
    terms.albedo = lobeAlbedo(terms.nDotV, bsdf.roughness).xy;
    terms.dielectricGain = scatteringGain(saturate(bsdf.f0), bsdf.f90, terms.albedo);
    terms.metalGain = scatteringGain(saturate(bsdf.baseColor.rgb), 1.0, terms.albedo);
    terms.diffuse = bsdf.baseColor.rgb;
    if (LAYERED && has(bsdf, FEATURE_TRANSMISSION | FEATURE_DIFFUSE_TRANSMISSION)) {
        terms.transmittance = exp(-bsdf.absorption * bsdf.thickness * dot(surface.scale, vec3f(1.0 / 3.0)));
        terms.diffuse *= (1.0 - bsdf.diffuseTransmission) * (1.0 - bsdf.transmission);
        terms.diffuseThrough = bsdf.diffuseTransmissionColor * terms.transmittance * bsdf.diffuseTransmission * (1.0 - bsdf.transmission);
    }
    if (LAYERED && has(bsdf, FEATURE_SHEEN)) {
        terms.sheenAlbedo = lobeAlbedo(terms.nDotV, bsdf.sheenRoughness).z;
    }
    if (LAYERED && has(bsdf, FEATURE_CLEARCOAT)) {
        terms.coat = bsdf.clearcoat * mix(0.04, 1.0, schlickWeight(dot(bsdf.clearcoatNormal, toViewer)));
    }
    return terms;
}

// What each lobe would send to the viewer if it were white and alone.
struct Lobes {
    // Schlick's terms for the specular lobe: it reflects f0 * x + f90 * y.
    fresnel: vec2f,
    specular: vec3f,
    // Already coloured: all that comes from under the dielectric's surface.
    body: vec3f,
    sheen: vec3f,
    coat: vec3f,
}

// The layering of glTF 2.0 (appendix B.2) and its extensions, for punctual lights and the environment alike.
fn combineLobes(bsdf: Bsdf, terms: ViewTerms, lobes: Lobes) -> vec3f {
    var dielectric = (bsdf.f0 * lobes.fresnel.x + bsdf.f90 * lobes.fresnel.y) * terms.dielectricGain;
    var metal = (bsdf.baseColor.rgb * lobes.fresnel.x + lobes.fresnel.y) * terms.metalGain;
    var admitted = saturate(1.0 - maxComponent(dielectric));
    if (LAYERED && has(bsdf, FEATURE_IRIDESCENCE)) {
        dielectric = mix(dielectric, bsdf.filmOverDielectric, bsdf.iridescence);
        metal = mix(metal, bsdf.filmOverMetal, bsdf.iridescence);
        admitted = mix(admitted, 1.0 - maxComponent(bsdf.filmOverDielectric), bsdf.iridescence);
    }
    var color = lobes.specular * mix(dielectric, metal, bsdf.metallic) + lobes.body * (admitted * (1.0 - bsdf.metallic));
    if (LAYERED && has(bsdf, FEATURE_SHEEN)) {
        color = bsdf.sheenColor * lobes.sheen + color * (1.0 - maxComponent(bsdf.sheenColor) * terms.sheenAlbedo);
    }
    if (LAYERED && has(bsdf, FEATURE_CLEARCOAT)) {
        color = mix(color, lobes.coat, terms.coat);
    }
    return color;
}
