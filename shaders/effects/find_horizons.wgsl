// Ambient occlusion at each texel (Jimenez et al. 2016, "Practical Realtime Strategies for Accurate Indirect Occlusion").
// Each texel of a 4 x 4 block searches other slices at other steps, and a filter then joins them. What is hidden
// counts by the environment's brightness there, so a strong lamp casts a soft shadow.

#include "effects/occlusion_grid.wgsl"
#include "light/environment.wgsl"
#include "scene/vectors.wgsl"

@group(2) @binding(0) var<storage, read_write> receivers: array<Receiver>;
@group(2) @binding(1) var<storage, read> texelDepths: array<f32>;

const SLICES = 3u;
const STEPS = 10u;
const HALF_TURN = 3.14159265;
const GOLDEN_RATIO = 1.618034;
// Depths do not say how thick an occluder is. One that only a single step meets is thin, and counts this much.
const THIN_SHARE = 0.7;

struct Search {
    texel: vec2i,
    depth: f32,
    position: vec3f,
    normal: vec3f,
    toViewer: vec3f,
    // In the world: how far occluders count, and how far above the plane they must be.
    radius: f32,
    clearance: f32,
}

// The cosine between the viewer and the highest occluder along a direction in the picture. `lowest` is that of the plane.
fn horizon(search: Search, direction: vec2f, jitter: f32, lowest: f32) -> f32 {
    var highest = lowest;
    var last = 1.0;
    let reach = max(view.occlusionReach / f32(1u << view.occlusionShift), 1.0);
    // Homogeneous offsets from the receiver are linear in a step across the picture and in the depth.
    let m = view.worldFromScreen;
    let here = vec4f(search.position, 0.0);
    let perTexel = f32(1u << view.occlusionShift) * mat2x4f(m[0] - here * m[0].w, m[1] - here * m[1].w);
    let perDepth = m[2] - here * m[2].w;
    let start = vec4f(0.0, 0.0, 0.0, dot(transpose(m)[3], vec4f(samplePlace(pixelOf(search.texel), 0u), search.depth, 1.0)));
    for (var i = 0u; i < STEPS; i++) {
        let along = (f32(i) + jitter) * (1.0 / f32(STEPS));
        let step = round(direction * mix(1.0, reach, along * along));
        let texel = search.texel + vec2i(step);
        let isInside = all(texel >= firstTexel()) && all(texel <= lastTexel());
        let depth = texelDepths[texelIndex(select(search.texel, texel, isInside))];
        let homogeneous = start + perTexel * step + perDepth * (depth - search.depth);
        let offset = homogeneous.xyz * (1.0 / homogeneous.w);
        let perSpan = inverseSqrt(max(dot(offset, offset), 1e-37));
        let span = dot(offset, offset) * perSpan;
        // What is far in front does not count, so that it casts no halo on the background.
        let occludes = isInside && depth > 0.0 && dot(offset, search.normal) > search.clearance + 2e-3 * span;
        let share = saturate(2.0 - span * (2.0 / search.radius));
        let cosine = select(lowest, max(mix(lowest, dot(offset, search.toViewer) * perSpan, share), lowest), occludes);
        highest = max(highest, mix(min(cosine, last), cosine, THIN_SHARE));
        last = cosine;
    }
    return highest;
}

// The cosine-weighted light from between the viewer and an angle, in a slice whose normal is at `tilt`.
fn arcLight(angle: f32, tilt: f32) -> f32 {
    return 0.25 * (cos(tilt) + 2.0 * angle * sin(tilt) - cos(2.0 * angle - tilt));
}

// Of the environment, around the direction at this angle from the viewer.
fn brightnessAt(search: Search, outwards: vec3f, angle: f32) -> f32 {
    return meanComponent(environmentRadiance(search.toViewer * cos(angle) + outwards * sin(angle), 0.55)) + 1e-12;
}

// The light that one half of a slice loses, and all that it could have. `outwards` is at right angles to the viewer.
fn halfSlice(search: Search, outwards: vec3f, jitter: f32) -> vec2f {
    let here = screenFromWorld(search.position);
    let motion = view.screenFromWorld * vec4f(outwards, 0.0);
    let direction = normalize(motion.xy - here.xy * (motion.w / here.w));
    let normal = vec2f(max(dot(search.normal, search.toViewer), 1e-4), dot(search.normal, outwards));
    let tilt = atan2(normal.y, normal.x);
    let lowest = -normal.y / length(normal);
    let highest = horizon(search, direction, jitter, lowest);
    let whole = arcLight(tilt + 0.5 * HALF_TURN, tilt);
    let angle = acos(clamp(highest, -1.0, 1.0));
    let lost = select(0.0, whole - arcLight(angle, tilt), highest > lowest);
    let hidden = lost * brightnessAt(search, outwards, mix(angle, tilt + 0.5 * HALF_TURN, 0.25));
    return vec2f(hidden, hidden + (whole - lost) * brightnessAt(search, outwards, 0.6 * angle)) * length(normal);
}

// Bayer's matrix, which puts unlike values side by side.
fn orderInBlock(texel: vec2i) -> u32 {
    let p = vec2u(vec2i(texel.x ^ texel.y, texel.y));
    return ((p.x & 1u) << 3u) | ((p.y & 1u) << 2u) | (p.x & 2u) | ((p.y & 2u) >> 1u);
}

fn ambientVisibilityAt(texel: vec2i, depth: f32, receiver: Receiver) -> f32 {
    let position = receiver.position;
    let pixelWidth = pixelWidthAt(position);
    let toViewer = towardsViewer(position);
    // Occluders may be further off in depth than the search goes across the picture, but not so far as to cast halos.
    let depthReach = max(min(3.0 * view.occlusionReach, 0.55 * f32(view.size.y)), view.occlusionReach);
    let search = Search(
        texel, depth, position, receiver.normal, toViewer, depthReach * pixelWidth, 0.05 * pixelWidth + roundingAt(position));
    // Slices are even around the direction to the viewer, which in perspective is not so in the picture.
    let first = normalize(cross(view.worldFromScreen[1].xyz / length(view.worldFromScreen[1].xyz), toViewer));
    let second = cross(toViewer, first);
    let order = orderInBlock(texel);
    var light = vec2f();
    for (var i = 0u; i < 2u * SLICES; i++) {
        let angle = (f32(i) + (f32(order) + 0.5) / 16.0) * (HALF_TURN / f32(SLICES));
        let jitter = fract(f32(16u * i + order) * GOLDEN_RATIO);
        light += halfSlice(search, first * cos(angle) + second * sin(angle), jitter);
    }
    return saturate(1.0 - light.x / light.y);
}

@compute @workgroup_size(8, 8)
fn findHorizons(@builtin(global_invocation_id) thread: vec3u) {
    selectView(thread.z);
    let texel = firstTexel() + vec2i(thread.xy);
    let index = texelIndex(texel);
    if (all(texel <= lastTexel()) && texelDepths[index] > 0.0) {
        receivers[index].noisy = ambientVisibilityAt(texel, texelDepths[index], receivers[index]);
    }
}
