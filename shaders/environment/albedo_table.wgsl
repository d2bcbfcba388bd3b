// Integrates each lobe under a white sky, by the square root of n.v and by roughness. light/environment.wgsl reads it.

#include "brdf/ggx.wgsl"
#include "brdf/sheen.wgsl"

@group(0) @binding(0) var albedoTable: texture_storage_2d<rgba16float, write>;

const SAMPLE_COUNT = 256u;

fn ggxAlbedo(v: vec3f, alpha: f32, random: vec2f) -> vec2f {
    let h = sampleVisibleNormal(alpha, v, random);
    let nDotL = reflect(-v, h).z;
    if (nDotL <= 0.0) {
        return vec2f(0.0);
    }
    // The masking of both directions over that of the view alone, which the sampling has accounted for.
    let weight = 2.0 * nDotL * ggxVisibility(alpha, nDotL, v.z) * (v.z + sqrt(mix(v.z * v.z, 1.0, alpha * alpha)));
    let grazing = schlickWeight(dot(v, h));
    return vec2f(1.0 - grazing, grazing) * weight;
}

// Sheen lies near the horizon, so directions are taken evenly over the hemisphere.
fn sheenAlbedo(v: vec3f, roughness: f32, random: vec2f) -> f32 {
    let angle = 2.0 * PI * random.y;
    let l = vec3f(sqrt(1.0 - random.x * random.x) * vec2f(cos(angle), sin(angle)), random.x);
    return sheenLobe(roughness, normalize(l + v).z, l.z, v.z) * l.z * 2.0 * PI;
}

@compute @workgroup_size(8, 8)
fn integrateAlbedo(@builtin(global_invocation_id) texel: vec3u) {
    let place = vec2f(texel.xy) / vec2f(textureDimensions(albedoTable) - 1u);
    let nDotV = max(place.x * place.x, 1e-3);
    let v = vec3f(sqrt(saturate(1.0 - nDotV * nDotV)), 0.0, nDotV);
    var sum = vec3f(0.0);
    for (var i = 0u; i < SAMPLE_COUNT; i++) {
        let random = hammersley(i, SAMPLE_COUNT);
        sum += vec3f(ggxAlbedo(v, ggxAlpha(place.y), random), sheenAlbedo(v, place.y, random));
    }
    textureStore(albedoTable, texel.xy, vec4f(saturate(sum / f32(SAMPLE_COUNT)), 1.0));
}
