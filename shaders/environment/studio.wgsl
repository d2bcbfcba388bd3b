// The built-in environment: a product photographer's studio. It is neutral, so that hues stay true. A large key above and to
// the left models form, and a box overhead draws a long highlight and puts the shadow under the subject. A weak fill opens
// the right side, two strips behind outline the edges, and the white sweep bounces light up. A white matte box comes out at about
// 220 of 255 on top, 205 in front and 165 on the right, so it stands out from a white page.

#include "environment/cube.wgsl"

// A rectangular lamp, centred on `toward`; `halfSize` holds the tangents of its half angles.
fn softBox(direction: vec3f, toward: vec3f, halfSize: vec2f) -> f32 {
    let forward = normalize(toward);
    let right = normalize(cross(vec3f(0.0, 1.0, 0.0), forward));
    let local = direction * mat3x3f(right, cross(forward, right), forward);
    let place = abs(local.xy) / (max(local.z, 1e-4) * halfSize);
    let inside = 1.0 - smoothstep(vec2f(0.85), vec2f(1.1), place);
    // A soft box is brightest in the middle.
    return inside.x * inside.y * (1.0 - 0.15 * dot(place, place));
}

fn studioRadiance(direction: vec3f) -> f32 {
    let sweep = 0.27 * (1.0 - smoothstep(-0.3, 0.0, direction.y));
    let walls = mix(0.06, 0.17, smoothstep(-0.9, 0.9, direction.z)) * smoothstep(-0.3, 0.0, direction.y);
    let key = 4.7 * softBox(direction, vec3f(-0.5, 0.62, 0.62), vec2f(0.42, 0.34));
    let overhead = 1.25 * softBox(direction, vec3f(0.05, 1.0, -0.12), vec2f(0.55, 0.3));
    let fill = 1.15 * softBox(direction, vec3f(0.9, 0.12, 0.5), vec2f(0.34, 0.42));
    let rim = 3.6 * softBox(direction, vec3f(0.72, 0.14, -0.7), vec2f(0.09, 0.45));
    let kicker = 3.0 * softBox(direction, vec3f(-0.85, 0.14, -0.5), vec2f(0.09, 0.45));
    return sweep + walls + key + overhead + fill + rim + kicker;
}

@compute @workgroup_size(8, 8)
fn project(@builtin(global_invocation_id) texel: vec3u) {
    storeTexel(texel, vec3f(studioRadiance(texelDirection(texel, vec2f(0.5)))));
}
