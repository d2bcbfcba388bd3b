// Light from the environment, and from the scene behind a transmissive surface.

#include "light/punctual.wgsl"
#include "picture/display_colors.wgsl"

// Anisotropy bends the normal towards the lobe's long axis (McAuley 2015, "Rendering the World of Far Cry 4").
fn reflectionNormal(bsdf: Bsdf, toViewer: vec3f) -> vec3f {
    if (!has(bsdf, FEATURE_ANISOTROPY)) {
        return bsdf.normal;
    }
    let bitangent = cross(bsdf.normal, bsdf.anisotropyTangent);
    let bent = cross(cross(bitangent, toViewer), bitangent);
    let keep = 1.0 - bsdf.anisotropy * (1.0 - bsdf.roughness);
    return safeNormalize(mix(bent, bsdf.normal, keep * keep * keep * keep));
}

// A rough lobe leans from the mirror direction towards the normal (Lagarde and de Rousiers 2014, "Moving Frostbite to
// Physically Based Rendering", section 4.9.3).
fn reflectedRadiance(normal: vec3f, toViewer: vec3f, roughness: f32) -> vec3f {
    let alpha = roughness * roughness;
    return environmentRadiance(mix(reflect(-toViewer, normal), normal, alpha * alpha), roughness);
}

// What comes through glass: the scene's radiance, and for each channel the share of a plain or transparent background.
struct Transmitted {
    radiance: vec3f,
    background: vec3f,
}

// KHR_materials_volume: the ray bends once, crosses the thickness and meets the transmission texture where it then is on screen.
fn refractedLight(bsdf: Bsdf, surface: Surface, toViewer: vec3f, ior: f32) -> Transmitted {
    let ray = refract(-toViewer, bsdf.normal, 1.0 / max(ior, 1.0)) * bsdf.thickness * surface.scale;
    let exit = screenFromWorld(surface.position + ray);
    let uv = exit.xy / (max(exit.w, 1e-20) * vec2f(view.size)) + 0.5;
    let level = log2(f32(textureDimensions(transmissionTexture).x)) * transmissionRoughness(bsdf);
    let behind = sampleTransmission(uv, level);
    let unabsorbed = exp(-bsdf.absorption * length(ray));
    return Transmitted(behind.rgb * unabsorbed / frame.exposure, saturate(1.0 - behind.a) * unabsorbed);
}

fn transmittedLight(bsdf: Bsdf, surface: Surface, toViewer: vec3f) -> Transmitted {
    let green = refractedLight(bsdf, surface, toViewer, bsdf.ior);
    if (!has(bsdf, FEATURE_DISPERSION)) {
        return green;
    }
    let spread = dispersionSpread(bsdf);
    let red = refractedLight(bsdf, surface, toViewer, bsdf.ior - spread);
    let blue = refractedLight(bsdf, surface, toViewer, bsdf.ior + spread);
    return Transmitted(
        vec3f(red.radiance.r, green.radiance.g, blue.radiance.b), vec3f(red.background.r, green.background.g, blue.background.b));
}

// What hides the environment also reflects it. It is taken to have the surface's own colour, and to see as much of the
// environment, so the bounces are a geometric series and a white corner stays white.
fn withBounces(visibility: f32, albedo: vec3f) -> vec3f {
    return visibility / (1.0 - BOUNCE_SHARE * saturate(albedo) * (1.0 - visibility));
}

const BOUNCE_SHARE = 0.88;

// Radiance, and the share of the background that shows through.
fn ambientLight(bsdf: Bsdf, terms: ViewTerms, surface: Surface, occlusion: vec3f) -> vec4f {
    let v = terms.toViewer;
    var lobes: Lobes;
    lobes.fresnel = terms.albedo;
    if (frame.environmentScale > 0.0) {
        lobes.specular = reflectedRadiance(reflectionNormal(bsdf, v), v, bsdf.roughness);
        lobes.body = terms.diffuse * environmentDiffuse(bsdf.normal);
        if (LAYERED && has(bsdf, FEATURE_DIFFUSE_TRANSMISSION)) {
            lobes.body += terms.diffuseThrough * environmentDiffuse(-bsdf.normal);
        }
        if (LAYERED && has(bsdf, FEATURE_SHEEN)) {
            // Fibres scatter widely, and back towards the viewer more than as a mirror would.
            lobes.sheen = environmentRadiance(bsdf.normal + v, 1.0) * terms.sheenAlbedo;
        }
        if (LAYERED && has(bsdf, FEATURE_CLEARCOAT)) {
            lobes.coat = reflectedRadiance(bsdf.clearcoatNormal, v, bsdf.clearcoatRoughness);
        }
    }
    var background = vec4f(0.0);
    if (LAYERED && has(bsdf, FEATURE_TRANSMISSION)) {
        let transmitted = transmittedLight(bsdf, surface, v);
        let tint = bsdf.baseColor.rgb * bsdf.transmission;
        lobes.body += tint * transmitted.radiance;
        let bodyAlone = Lobes(terms.albedo, vec3f(0.0), tint * transmitted.background, vec3f(0.0), vec3f(0.0));
        background = backgroundThroughGlass(combineLobes(bsdf, terms, bodyAlone) * occlusion);
    }
    return vec4f(combineLobes(bsdf, terms, lobes) * occlusion + background.rgb / frame.exposure, background.a);
}
