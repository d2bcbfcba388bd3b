// Filters the cube for rough reflection and for diffuse light.

#include "brdf/ggx.wgsl"
#include "environment/cube.wgsl"
#include "scene/vectors.wgsl"

@group(0) @binding(2) var source: texture_cube<f32>;
@group(0) @binding(3) var linearSampler: sampler;

// From a source of twice the size this averages four texels, and from one of equal size it copies.
@compute @workgroup_size(8, 8)
fn resample(@builtin(global_invocation_id) texel: vec3u) {
    storeTexel(texel, textureSampleLevel(source, linearSampler, texelDirection(texel, vec2f(0.5)), 0.0).rgb);
}

// Importance sampling, with each sample read from a level as coarse as its share of the lobe (Krivanek and Colbert
// 2008, "Real-time Shading with Filtered Importance Sampling"). Small levels can afford more samples.
@compute @workgroup_size(8, 8)
fn filterSpecular(@builtin(global_invocation_id) texel: vec3u) {
    let count = clamp(8192u / textureDimensions(level).x, 16u, 512u);
    let alpha = job.roughness * job.roughness;
    let normal = texelDirection(texel, vec2f(0.5));
    let tangent = anyTangent(normal);
    let axes = mat3x3f(tangent, cross(normal, tangent), normal);
    let side = f32(textureDimensions(source).x);
    let texelAngle = 4.0 * PI / (6.0 * side * side);
    var sum = vec4f(0.0);
    for (var i = 0u; i < count; i++) {
        let h = sampleVisibleNormal(alpha, vec3f(0.0, 0.0, 1.0), hammersley(i, count));
        let l = 2.0 * h.z * h - vec3f(0.0, 0.0, 1.0);
        let sampleAngle = 4.0 / (ggxDistribution(alpha, h.z, dot(h.xy, h.xy)) * f32(count));
        let radiance = textureSampleLevel(source, linearSampler, axes * l, 0.5 * log2(sampleAngle / texelAngle) + 0.5).rgb;
        sum += vec4f(radiance, 1.0) * max(l.z, 0.0);
    }
    storeTexel(texel, sum.rgb / sum.a);
}

// Sums every texel of the source's coarsest level, weighted by its solid angle and the cosine.
@compute @workgroup_size(8, 8)
fn filterDiffuse(@builtin(global_invocation_id) texel: vec3u) {
    let coarsest = textureNumLevels(source) - 1u;
    let side = textureDimensions(source, coarsest).x;
    let normal = texelDirection(texel, vec2f(0.5));
    var sum = vec4f(0.0);
    for (var i = 0u; i < 6u * side * side; i++) {
        let point = cubePoint(i / (side * side), (vec2f(vec2u(i, i / side) % side) + 0.5) / f32(side));
        let weight = max(dot(normal, point), 0.0) / (dot(point, point) * dot(point, point));
        sum += vec4f(textureSampleLevel(source, linearSampler, point, f32(coarsest)).rgb, 1.0) * weight;
    }
    storeTexel(texel, sum.rgb / sum.a);
}
