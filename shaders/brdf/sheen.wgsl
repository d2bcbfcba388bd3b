// The sheen lobe of KHR_materials_sheen (Estevez and Kulla 2017, "Production Friendly Microfacet Sheen BRDF").

#include "brdf/fresnel.wgsl"

// The paper's fit to the masking function, between its coefficients for roughness 0 and 1.
fn sheenFit(x: f32, alpha: f32) -> f32 {
    let t = (1.0 - alpha) * (1.0 - alpha);
    let k = mix(vec4f(21.5473, 3.82987, 0.19823, -1.97760), vec4f(25.3245, 3.32435, 0.16801, -1.27393), t);
    return k.x / (1.0 + k.y * pow(max(x, 1e-6), k.z)) + k.w * x + mix(-4.32054, -4.85967, t);
}

fn sheenMasking(cosine: f32, alpha: f32) -> f32 {
    if (cosine < 0.5) {
        return exp(sheenFit(cosine, alpha));
    }
    return exp(2.0 * sheenFit(0.5, alpha) - sheenFit(1.0 - cosine, alpha));
}

fn sheenLobe(roughness: f32, nDotH: f32, nDotL: f32, nDotV: f32) -> f32 {
    let alpha = max(roughness * roughness, 0.005);
    let distribution = (2.0 + 1.0 / alpha) * pow(max(1.0 - nDotH * nDotH, 1e-8), 0.5 / alpha) / (2.0 * PI);
    let visibility = 1.0 / ((1.0 + sheenMasking(nDotV, alpha) + sheenMasking(nDotL, alpha)) * 4.0 * nDotV * nDotL);
    return distribution * saturate(visibility);
}
