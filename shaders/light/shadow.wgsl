// Shadow maps, filtered over 4 x 4 texels, or over a sun's penumbra.

#include "light/frame.wgsl"
#include "light/records.wgsl"

fn texelFromWorld(map: ShadowMap, position: vec3f) -> vec4f {
    let rows = map.texelFromWorld;
    return vec4f(position, 1.0) * mat4x4f(rows[0], rows[1], rows[2], rows[3]);
}

fn isOnMap(map: ShadowMap, texel: vec4f, border: f32) -> bool {
    return all(texel.xy >= vec2f(border * texel.w)) && all(texel.xy <= vec2f((map.size - border) * texel.w));
}

// A radius, in texels.
const WIDEST_PENUMBRA = 48.0;

// The radius of the penumbra in texels, for each unit of depth between its caster and its receiver.
fn penumbraPerDepth(light: PunctualLight, map: ShadowMap) -> f32 {
    return light.discRadius / (length(map.texelFromWorld[2].xyz) * map.texelWidth);
}

// The finest cascade that holds the point, or the face of the cube that it is on: +x, -x, +y, -y, +z, -z.
fn shadowMapAt(light: PunctualLight, position: vec3f) -> ShadowMap {
    var index = 0u;
    if (light.shadowMaps == CUBE_FACES) {
        let away = position - light.position;
        let size = abs(away);
        let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
        index = 2u * axis + u32(away[axis] < 0.0);
    } else {
        for (; index + 1u < light.shadowMaps; index++) {
            let cascade = loadShadowMap(light.firstShadowMap + index);
            let texel = texelFromWorld(cascade, position);
            // The coarser map holds more of a wide penumbra.
            let reach = select(0.0, penumbraPerDepth(light, cascade) * (1.0 - texel.z), PENUMBRAS);
            if (reach <= 2.0 * WIDEST_PENUMBRA && isOnMap(cascade, texel, 2.0 * f32(SHADOW_BORDER) + min(reach, WIDEST_PENUMBRA))) {
                break;
            }
        }
    }
    return loadShadowMap(light.firstShadowMap + index);
}

// The weighted count of the 2 x 2 texels around `corner` that are no nearer to the light than `depth`.
fn litTexels(corner: vec2f, depth: f32, columns: vec2f, rows: vec2f) -> f32 {
    let stored = textureGather(0, shadowAtlas, nearestSampler, corner / vec2f(textureDimensions(shadowAtlas)));
    return dot(step(stored, vec4f(depth)), columns.xyyx * rows.yyxx);
}

// Cubic B-spline weights of four texels in a line.
fn splineWeights(t: f32) -> vec4f {
    let s = 1.0 - t;
    return vec4f(s * s * s, 4.0 - t * t * (6.0 - 3.0 * t), 4.0 - s * s * (6.0 - 3.0 * s), t * t * t) / 6.0;
}

// A point on a sun's map, and how the depth of its plane changes from texel to texel.
struct ShadowReceiver {
    place: vec2f,
    depth: f32,
    slope: vec2f,
}

// Of the 2 x 2 texels around a point of a disc: the share that hides the receiver, and that times how far above it they are.
fn blockersAt(map: ShadowMap, receiver: ShadowReceiver, radius: f32, tap: u32, taps: u32) -> vec2f {
    // Vogel's spiral.
    let angle = 2.39996323 * f32(tap);
    let offset = vec2f(cos(angle), sin(angle)) * (radius * sqrt((f32(tap) + 0.5) / f32(taps)));
    let place = clamp(receiver.place + offset, vec2f(1.0), vec2f(map.size - 2.0));
    let stored = textureGather(0, shadowAtlas, nearestSampler, (map.atlasOrigin + floor(place) + 1.0) / vec2f(textureDimensions(shadowAtlas)));
    // The plane hides no part of itself.
    let hides = stored > vec4f(max(receiver.depth + max(dot(offset, receiver.slope), 0.0), 0.0));
    let t = fract(place);
    let weights = select(vec4f(0.0), vec4f(1.0 - t.x, t.x, t.x, 1.0 - t.x) * vec4f(t.y, t.y, 1.0 - t.y, 1.0 - t.y), hides);
    return vec2f(dot(weights, vec4f(1.0)), dot(weights, stored - receiver.depth));
}

// Percentage-closer soft shadows (Fernando 2005): a search for casters gives the penumbra's radius, which is then filtered.
// `sharp` is the share of light under the narrowest filter.
fn softened(sharp: f32, light: PunctualLight, map: ShadowMap, receiver: ShadowReceiver) -> f32 {
    const SEARCH_TAPS = 16u;
    let perDepth = penumbraPerDepth(light, map);
    var casters = blockersAt(map, receiver, 0.0, 0u, 1u);
    for (var i = 0u; i < SEARCH_TAPS; i++) {
        casters += blockersAt(map, receiver, min(perDepth * (1.0 - receiver.depth), WIDEST_PENUMBRA), i, SEARCH_TAPS);
    }
    let radius = min(perDepth * casters.y / max(casters.x, 1e-9), WIDEST_PENUMBRA);
    if (radius < 1.0 || (sharp == 0.0 && casters.x > f32(SEARCH_TAPS) + 0.999)) {
        return sharp;
    }
    let taps = select(32u, 96u, radius > 8.0);
    var hidden = 0.0;
    for (var i = 0u; i < taps; i++) {
        hidden += blockersAt(map, receiver, radius, i, taps).x;
    }
    return mix(sharp, 1.0 - hidden / f32(taps), saturate(radius - 1.0));
}

fn depthSlopeOf(map: ShadowMap, face: vec3f) -> vec2f {
    let rows = mat3x3f(map.texelFromWorld[0].xyz, map.texelFromWorld[1].xyz, map.texelFromWorld[2].xyz);
    let lengths = vec3f(length(rows[0]), length(rows[1]), length(rows[2]));
    let normal = (face * rows) / lengths;
    return normal.xy * (lengths.z / lengths.x / (max(abs(normal.z), 0.02) * select(-1.0, 1.0, normal.z < 0.0)));
}

// The share of the light that arrives. `face` is the surface's plane normal, on either side.
fn shadow(light: PunctualLight, position: vec3f, face: vec3f, toLight: vec3f) -> f32 {
    let map = shadowMapAt(light, position);
    // Lifts the point just clear of its own plane at every texel that the filter reads (Holbert 2011, normal offsets).
    let cosine = dot(face, toLight);
    let lift = select(-face, face, cosine >= 0.0) * (2.2 * sqrt(saturate(1.0 - cosine * cosine))) + toLight;
    let texel = texelFromWorld(map, position + lift * map.texelWidth * texelFromWorld(map, position).w);
    if (texel.w <= 0.0) {
        return 1.0;
    }
    let place = clamp(texel.xy / texel.w, vec2f(2.0), vec2f(map.size - 2.0)) - 0.5;
    let depth = max(texel.z / texel.w, 0.0);
    let columns = splineWeights(fract(place.x));
    let rows = splineWeights(fract(place.y));
    let corner = map.atlasOrigin + floor(place);
    let sharp = litTexels(corner, depth, columns.xy, rows.xy) + litTexels(corner + vec2f(2.0, 0.0), depth, columns.zw, rows.xy)
        + litTexels(corner + vec2f(0.0, 2.0), depth, columns.xy, rows.zw) + litTexels(corner + 2.0, depth, columns.zw, rows.zw);
    if (PENUMBRAS && light.discRadius > 0.0) {
        return softened(sharp, light, map, ShadowReceiver(texel.xy - 0.5, texel.z, depthSlopeOf(map, face)));
    }
    return sharp;
}
