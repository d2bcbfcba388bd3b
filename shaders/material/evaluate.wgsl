// Turns a material and a surface point into the inputs of the reflection model, as glTF 2.0 (section 3.9) and its
// KHR_materials extensions define them.

#include "brdf/iridescence.wgsl"
#include "material/alpha.wgsl"
#include "material/style.wgsl"
#include "material/tangent_frame.wgsl"

struct Bsdf {
    features: u32,
    baseColor: vec4f,
    emissive: vec3f,
    occlusion: f32,
    metallic: f32,
    roughness: f32,
    // Both are on the side that is seen.
    face: vec3f,
    normal: vec3f,
    // The dielectric's reflectance head-on and at a grazing angle.
    f0: vec3f,
    f90: f32,
    ior: f32,

    clearcoat: f32,
    clearcoatRoughness: f32,
    clearcoatNormal: vec3f,
    sheenColor: vec3f,
    sheenRoughness: f32,
    transmission: f32,
    dispersion: f32,
    thickness: f32,
    absorption: vec3f,
    diffuseTransmission: f32,
    diffuseTransmissionColor: vec3f,
    // The thin film's share, and its reflectance towards the viewer over the dielectric and over the metal.
    iridescence: f32,
    filmOverDielectric: vec3f,
    filmOverMetal: vec3f,
    anisotropy: f32,
    anisotropyTangent: vec3f,
}

fn has(bsdf: Bsdf, feature: u32) -> bool {
    return (FEATURES & feature) != 0u && (bsdf.features & feature) != 0u;
}

fn addAnisotropy(bsdf: ptr<function, Bsdf>, material: Material, surface: Surface, layers: MaterialLayers, normal: vec3f) {
    var direction = vec2f(1.0, 0.0);
    bsdf.anisotropy = layers.anisotropy;
    if (hasTexture(material, ROLE_ANISOTROPY)) {
        let value = texel(material, surface, ROLE_ANISOTROPY);
        direction = 2.0 * value.rg - 1.0;
        bsdf.anisotropy *= value.b;
    }
    let turn = vec2f(cos(layers.anisotropyRotation), sin(layers.anisotropyRotation));
    let turned = mat2x2f(turn, vec2f(-turn.y, turn.x)) * direction;
    let tangent = tangentFrame(material, surface, ROLE_ANISOTROPY, normal) * vec3f(turned, 0.0);
    let projected = tangent - bsdf.normal * dot(bsdf.normal, tangent);
    bsdf.anisotropyTangent = select(anyTangent(bsdf.normal), safeNormalize(projected), dot(projected, projected) > 1e-8);
}

fn addIridescence(bsdf: ptr<function, Bsdf>, material: Material, surface: Surface, layers: MaterialLayers, toViewer: vec3f) {
    let range = layers.iridescenceThickness;
    let thickness = mix(range.x, range.y, texel(material, surface, ROLE_IRIDESCENCE_THICKNESS).g);
    let cosine = saturate(dot(bsdf.normal, toViewer));
    bsdf.iridescence = select(0.0, layers.iridescence * texel(material, surface, ROLE_IRIDESCENCE).r, thickness > 0.0);
    bsdf.filmOverDielectric = filmReflectance(layers.iridescenceIor, thickness, cosine, bsdf.f0);
    bsdf.filmOverMetal = filmReflectance(layers.iridescenceIor, thickness, cosine, bsdf.baseColor.rgb);
}

// `normal` is the mesh's own, before the normal map.
fn addLayers(bsdf: ptr<function, Bsdf>, material: Material, surface: Surface, normal: vec3f, toViewer: vec3f) {
    let layers = loadLayers(material);
    bsdf.ior = layers.ior;
    if (hasFeature(material, FEATURE_SPECULAR)) {
        let tint = layers.specularColor * texel(material, surface, ROLE_SPECULAR_COLOR).rgb;
        bsdf.f90 = layers.specular * texel(material, surface, ROLE_SPECULAR).a;
        bsdf.f0 = min(reflectanceFromIor(layers.ior, 1.0) * tint, vec3f(1.0)) * bsdf.f90;
    }
    if (hasFeature(material, FEATURE_CLEARCOAT)) {
        bsdf.clearcoat = layers.clearcoat * texel(material, surface, ROLE_CLEARCOAT).r;
        bsdf.clearcoatRoughness = saturate(layers.clearcoatRoughness * texel(material, surface, ROLE_CLEARCOAT_ROUGHNESS).g);
        bsdf.clearcoatNormal = mappedNormal(material, surface, ROLE_CLEARCOAT_NORMAL, layers.clearcoatNormalScale, normal);
    }
    if (hasFeature(material, FEATURE_SHEEN)) {
        bsdf.sheenColor = layers.sheenColor * texel(material, surface, ROLE_SHEEN_COLOR).rgb;
        bsdf.sheenRoughness = saturate(layers.sheenRoughness * texel(material, surface, ROLE_SHEEN_ROUGHNESS).a);
    }
    if (hasFeature(material, FEATURE_TRANSMISSION | FEATURE_DIFFUSE_TRANSMISSION)) {
        bsdf.transmission = layers.transmission * texel(material, surface, ROLE_TRANSMISSION).r;
        bsdf.dispersion = layers.dispersion;
        bsdf.thickness = layers.thickness * texel(material, surface, ROLE_THICKNESS).g;
        bsdf.absorption = layers.absorption;
        bsdf.diffuseTransmission = layers.diffuseTransmission * texel(material, surface, ROLE_DIFFUSE_TRANSMISSION).a;
        bsdf.diffuseTransmissionColor = layers.diffuseTransmissionColor * texel(material, surface, ROLE_DIFFUSE_TRANSMISSION_COLOR).rgb;
    }
    if (hasFeature(material, FEATURE_IRIDESCENCE)) {
        addIridescence(bsdf, material, surface, layers, toViewer);
    }
    if (hasFeature(material, FEATURE_ANISOTROPY)) {
        addAnisotropy(bsdf, material, surface, layers, normal);
    }
}

// Glass stays clear, and a node keeps the colour that it was given. Lines and points must show against the faces.
fn makeClay(bsdf: ptr<function, Bsdf>, surface: Surface, normal: vec3f) {
    let grey = select(select(0.7, 1.0, view.style >= STYLE_HIDDEN_LINE || bsdf.transmission > 0.0), 0.02, surface.isLineOrPoint);
    bsdf.baseColor = vec4f(select(vec3f(grey), bsdf.baseColor.rgb, (surface.style & INSTANCE_COLORED) != 0u), bsdf.baseColor.a);
    bsdf.features &= FEATURE_TRANSMISSION;
    bsdf.emissive = vec3f(0.0);
    bsdf.occlusion = 1.0;
    bsdf.metallic = 0.0;
    bsdf.roughness = select(0.8, 0.0, bsdf.transmission > 0.0);
    bsdf.normal = normal;
    bsdf.f0 = vec3f(0.04);
    bsdf.f90 = 1.0;
}

fn evaluateMaterial(material: Material, surface: Surface, toViewer: vec3f) -> Bsdf {
    let core = material.core;
    var bsdf: Bsdf;
    bsdf.features = core.features;
    bsdf.baseColor = styledColor(surface.style, baseColor(material, surface));
    bsdf.emissive = core.emissive * texel(material, surface, ROLE_EMISSIVE).rgb;
    bsdf.occlusion = mix(1.0, texel(material, surface, ROLE_OCCLUSION).r, core.occlusionStrength);
    bsdf.face = faceNormal(surface, toViewer);
    let normal = smoothNormal(surface, bsdf.face);
    bsdf.normal = mappedNormal(material, surface, ROLE_NORMAL, core.normalScale, normal);
    bsdf.f0 = vec3f(0.04);
    bsdf.f90 = 1.0;

    let packed = texel(material, surface, ROLE_METALLIC_ROUGHNESS);
    if (hasFeature(material, FEATURE_SPECULAR_GLOSSINESS)) {
        bsdf.f0 = loadLayers(material).specularColor * packed.rgb;
        bsdf.roughness = saturate(1.0 - (1.0 - core.roughness) * packed.a);
    } else {
        bsdf.metallic = saturate(core.metallic * packed.b);
        bsdf.roughness = saturate(core.roughness * packed.g);
    }
    if (LAYERED && hasFeature(material, LAYERED_FEATURES)) {
        addLayers(&bsdf, material, surface, normal, toViewer);
    }
    if (view.style >= STYLE_CLAY) {
        makeClay(&bsdf, surface, normal);
    }
    return bsdf;
}
