// Reads what environment/ has computed beforehand (Karis 2013, "Real Shading in Unreal Engine 4").

#include "light/frame.wgsl"

fn sampleEnvironment(direction: vec3f, level: f32) -> vec3f {
    let local = (vec4f(direction, 0.0) * frame.environmentAxes).xyz;
    return textureSampleLevel(environment, linearSampler, local, level).rgb * frame.environmentScale;
}

// Level k of n is filtered for roughness (k / n)^1.5, so that its texels stay finer than its lobe.
fn environmentRadiance(direction: vec3f, roughness: f32) -> vec3f {
    let level = frame.roughestLevel * pow(max(roughness, 1e-8), 1.0 / 1.5);
    return sampleEnvironment(direction, level);
}

// Irradiance over pi.
fn environmentDiffuse(normal: vec3f) -> vec3f {
    return sampleEnvironment(normal, frame.roughestLevel + 1.0);
}

// How much of a white sky a lobe reflects: GGX gives f0 * x + f90 * y, and white sheen gives z.
fn lobeAlbedo(nDotV: f32, roughness: f32) -> vec3f {
    let size = vec2f(textureDimensions(albedoTable));
    let uv = (vec2f(sqrt(nDotV), roughness) * (size - 1.0) + 0.5) / size;
    return textureSampleLevel(albedoTable, linearSampler, uv, 0.0).xyz;
}
