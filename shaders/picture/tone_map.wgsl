// From exposed radiance to linear display light in [0, 1].

#include "shared/frame.wgsl"

// Khronos PBR Neutral Tone Mapper Specification.
fn toneMapNeutral(radiance: vec3f) -> vec3f {
    const FRESNEL = 0.04;
    const KNEE = 0.8 - FRESNEL;
    const DESATURATION = 0.15;
    let least = min(radiance.r, min(radiance.g, radiance.b));
    let color = radiance - select(FRESNEL, least - least * least / (4.0 * FRESNEL), least <= 2.0 * FRESNEL);
    let peak = max(color.r, max(color.g, color.b));
    if (peak <= KNEE) {
        return color;
    }
    let compressed = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3f(compressed), color * (compressed / peak), 1.0 / (DESATURATION * (peak - compressed) + 1.0));
}

// Stephen Hill's fit to the ACES transforms, with the usual gain of 1 / 0.6. Matrices are written by rows.
fn toneMapAces(radiance: vec3f) -> vec3f {
    const INPUT = mat3x3f(0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777);
    const OUTPUT = mat3x3f(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602);
    let v = (radiance / 0.6) * INPUT;
    return ((v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.4329510) + 0.238081)) * OUTPUT;
}

// Troy Sobotka's AgX in Rec. 2020, with Blender's inset and outset and Benjamin Wrensch's polynomial for the sigmoid.
// Matrices are written by columns.
fn toneMapAgx(radiance: vec3f) -> vec3f {
    const TO_REC2020 = mat3x3f(0.6274, 0.0691, 0.0164, 0.3293, 0.9195, 0.0880, 0.0433, 0.0113, 0.8956);
    const FROM_REC2020 = mat3x3f(1.6605, -0.1246, -0.0182, -0.5876, 1.1329, -0.1006, -0.0728, -0.0083, 1.1187);
    const INSET = mat3x3f(0.856627, 0.137319, 0.111898, 0.095121, 0.761242, 0.076799, 0.048252, 0.101439, 0.811302);
    const OUTSET = mat3x3f(1.127101, -0.141330, -0.141330, -0.110607, 1.157824, -0.110607, -0.016494, -0.016494, 1.251936);
    const DARKEST_STOP = -12.47393;
    const BRIGHTEST_STOP = 4.026069;
    let stops = log2(max(INSET * (TO_REC2020 * radiance), vec3f(1e-10)));
    let x = saturate((stops - DARKEST_STOP) / (BRIGHTEST_STOP - DARKEST_STOP));
    let encoded = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return FROM_REC2020 * pow(max(OUTSET * encoded, vec3f(1e-10)), vec3f(2.2));
}

fn toneMap(kind: u32, radiance: vec3f) -> vec3f {
    switch kind {
        case TONE_MAP_NEUTRAL: { return saturate(toneMapNeutral(radiance)); }
        case TONE_MAP_ACES: { return saturate(toneMapAces(radiance)); }
        case TONE_MAP_AGX: { return saturate(toneMapAgx(radiance)); }
        default: { return saturate(radiance); }
    }
}
