// Projects an equirectangular image onto the cube.

#include "brdf/fresnel.wgsl"
#include "environment/cube.wgsl"

@group(0) @binding(2) var<storage, read> panorama: array<f32>;

fn panoramaTexel(texel: vec2i) -> vec3f {
    let size = job.panoramaSize;
    let at = 3 * (clamp(texel.y, 0, size.y - 1) * size.x + (texel.x + size.x) % size.x);
    return vec3f(panorama[at], panorama[at + 1], panorama[at + 2]);
}

fn panoramaRadiance(direction: vec3f) -> vec3f {
    let uv = vec2f(atan2(direction.z, direction.x) / (2.0 * PI) + 0.5, acos(clamp(direction.y, -1.0, 1.0)) / PI);
    let place = uv * vec2f(job.panoramaSize) - 0.5;
    let first = vec2i(floor(place));
    let t = fract(place);
    let upper = mix(panoramaTexel(first), panoramaTexel(first + vec2i(1, 0)), t.x);
    let lower = mix(panoramaTexel(first + vec2i(0, 1)), panoramaTexel(first + 1), t.x);
    let radiance = mix(upper, lower, t.y);
    return select(radiance, min(radiance, job.sunCeiling), distance(direction, job.sun.xyz) < job.sun.w);
}

// Two taps a texel, so that a sun of a few pixels keeps its energy.
@compute @workgroup_size(8, 8)
fn project(@builtin(global_invocation_id) texel: vec3u) {
    let sum = panoramaRadiance(texelDirection(texel, vec2f(0.25))) + panoramaRadiance(texelDirection(texel, vec2f(0.75)));
    storeTexel(texel, sum * (0.5 / job.scale));
}
