// The floor's shadow at each pixel: the share that it loses of the environment's light and of each punctual light.

#include "brdf/fresnel.wgsl"
#include "ground/fade.wgsl"
#include "light/cursor.wgsl"
#include "light/environment.wgsl"
#include "light/falloff.wgsl"
#include "light/shadow.wgsl"
#include "scene/vectors.wgsl"

@group(2) @binding(0) var<storage, read_write> groundShadows: array<f32>;
@group(2) @binding(1) var groundMap: texture_2d<f32>;

// What a model sends back of the light that it takes from the floor. Deep under it there is none to send.
const GROUND_BOUNCE = 0.2;

fn lostShare(point: GroundPoint) -> f32 {
    let up = frame.ground.plane.xyz;
    let hidden = textureSampleLevel(groundMap, linearSampler, 0.5 + vec2f(0.5, -0.5) * point.place / frame.ground.halfMap, 0.0).x;
    var whole = PI * meanComponent(environmentDiffuse(up));
    var lost = whole * hidden * (1.0 - GROUND_BOUNCE * (1.0 - hidden)) * fadeAround(point, frame.ground.reach);
    let lightFade = fadeAround(point, frame.ground.lightReach);
    var cursor = lightsAt(point.position);
    for (var index = nextLight(&cursor); index != NO_LIGHT; index = nextLight(&cursor)) {
        let light = loadLight(index);
        let incidence = incidenceOf(light, index >= frame.directionalLights, point.position);
        let irradiance = meanComponent(light.intensity) * incidence.falloff * saturate(dot(up, incidence.toLight));
        whole += irradiance;
        if (irradiance * lightFade > 0.0 && light.shadowMaps > 0u) {
            lost += irradiance * lightFade * (1.0 - shadow(light, point.position, up, incidence.toLight));
        }
    }
    return lost / max(whole, 1e-30);
}

// A pixel takes the mean of its corners, which smooths a sun's sharp shadow.
var<workgroup> corners: array<f32, 81>;

@compute @workgroup_size(8, 8)
fn shadeGround(
    @builtin(workgroup_id) block: vec3u,
    @builtin(local_invocation_id) thread: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    selectView(block.z);
    let first = view.tileOrigin + 8 * vec2i(block.xy);
    for (var i = lane; i < 81u; i += 64u) {
        let point = groundPointAt(vec2f(first) + vec2f(vec2u(i % 9u, i / 9u)));
        corners[i] = 0.0;
        if (fadeAround(point, frame.ground.lightReach) > 0.0) {
            corners[i] = lostShare(point);
        }
    }
    workgroupBarrier();
    let pixel = first + vec2i(thread.xy);
    if (all(pixel < view.tileOrigin + view.tileSize)) {
        let at = 9u * thread.y + thread.x;
        groundShadows[pixelIndex(pixel)] = groundOpacity(pixel, 0.25 * (corners[at] + corners[at + 1u] + corners[at + 9u] + corners[at + 10u]));
    }
}
