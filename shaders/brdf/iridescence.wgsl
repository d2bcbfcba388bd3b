// Thin-film interference for KHR_materials_iridescence (Belcour and Barla 2017, "A Practical Extension to Microfacet
// Theory for the Modeling of Varying Iridescence"), with Schlick's Fresnel term at both interfaces.

#include "brdf/fresnel.wgsl"

// The Fourier transform of the eye's sensitivity, as the paper's Gaussians, in linear sRGB. `path` is in nanometres.
fn spectralResponse(path: f32, shift: vec3f) -> vec3f {
    const AMPLITUDE = vec4f(5.4856e-13, 4.4201e-13, 5.2481e-13, 9.7470e-14);
    const POSITION = vec4f(1.6810e6, 1.7953e6, 2.2084e6, 2.2399e6);
    const VARIANCE = vec4f(4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9);
    const SRGB_FROM_XYZ = mat3x3f(3.2404542, -0.9692660, 0.0556434, -1.5371385, 1.8760108, -0.2040259, -0.4985314, 0.0415560, 1.0572252);
    let phase = 2.0 * PI * path * 1e-9;
    // X has two lobes.
    let lobes = AMPLITUDE * sqrt(2.0 * PI * VARIANCE) * cos(POSITION * phase + shift.xyzx) * exp(-VARIANCE * phase * phase);
    return SRGB_FROM_XYZ * (vec3f(lobes.x + lobes.w, lobes.yz) / 1.0685e-7);
}

// The reflectance of a film in air, `thickness` nanometres deep, over a base that reflects `baseF0` head-on.
fn filmReflectance(ior: f32, thickness: f32, cosine: f32, baseF0: vec3f) -> vec3f {
    let filmIor = max(ior, 1.0);
    let innerCosine = sqrt(saturate(1.0 - (1.0 - cosine * cosine) / (filmIor * filmIor)));
    let top = mix(reflectanceFromIor(filmIor, 1.0), 1.0, schlickWeight(cosine));

    let baseAmplitude = sqrt(clamp(baseF0, vec3f(0.0), vec3f(0.9999)));
    let baseIor = (1.0 + baseAmplitude) / (1.0 - baseAmplitude);
    let bottomAmplitude = (baseIor - filmIor) / (baseIor + filmIor);
    let bottom = mix(bottomAmplitude * bottomAmplitude, vec3f(1.0), schlickWeight(innerCosine));

    let path = 2.0 * filmIor * thickness * innerCosine;
    let shift = PI + select(vec3f(0.0), vec3f(PI), baseIor < vec3f(filmIor));
    let roundTrip = clamp(top * bottom, vec3f(1e-5), vec3f(0.9999));
    let returned = (1.0 - top) * (1.0 - top) * bottom / (1.0 - roundTrip);

    // The Airy sum: a constant term and the first two harmonics.
    var reflectance = top + returned;
    var amplitude = returned - (1.0 - top);
    for (var order = 1.0; order <= 2.0; order += 1.0) {
        amplitude *= sqrt(roundTrip);
        reflectance += 2.0 * amplitude * spectralResponse(order * path, order * shift);
    }
    return saturate(reflectance);
}
