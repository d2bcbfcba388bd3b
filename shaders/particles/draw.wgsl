// Appends particles to the per-pixel lists, so that they blend in exact order with each other and with the scene.
// A thread draws a small one; the workgroup shares each large one. The module adds `opaqueDepths`.

#include "light/frame.wgsl"
#include "picture/append_fragment.wgsl"
#include "scene/dispatch.wgsl"
#include "scene/section.wgsl"
#include "shared/paint.wgsl"

@group(2) @binding(0) var<uniform> clock: ParticleStep;
@group(2) @binding(1) var<storage, read> particles: array<Particle>;
@group(2) @binding(2) var<storage, read_write> fragments: array<atomic<u32>>;

// A particle is never narrower than twice this many pixels, but grows fainter instead.
const LEAST_RADIUS = 1.0;
const SMALL_PIXELS = 36;

struct Sprite {
    center: vec2f,
    radius: f32,
    depth: f32,
    color: vec4f,
    image: u32,
    low: vec2i,
    // Zero if nothing shows.
    size: vec2i,
}

fn spriteOf(index: u32) -> Sprite {
    if (index >= clock.particles) {
        return Sprite();
    }
    let particle = particles[index];
    let screen = screenFromWorld(particle.position);
    if (!(particle.size > 0.0 && screen.z > 0.0 && screen.z <= screen.w) || isSectionedAway(particle.position)) {
        return Sprite();
    }
    let center = screen.xy / screen.w + 0.5 * vec2f(view.size);
    let trueRadius = 0.25 * particle.size * f32(view.size.y) / (frame.lensSlope.y * screen.w + frame.lensOffset.y);
    let radius = max(trueRadius, LEAST_RADIUS);
    let tile = vec4f(vec4i(view.tileOrigin, view.tileOrigin + view.tileSize));
    let corners = vec4i(round(clamp(vec4f(center - radius, center + radius), tile.xyxy, tile.zwzw)));
    let scale = vec4f(vec3f(frame.exposure), trueRadius * trueRadius / (radius * radius));
    let color = unpackColor(vec2u(particle.redGreen, particle.blueAlpha)) * scale;
    return Sprite(center, radius, screen.z / screen.w, color, particle.image, corners.xy, corners.zw - corners.xy);
}

fn drawPixels(index: u32, sprite: Sprite, first: i32, stride: i32) {
    for (var i = first; i < sprite.size.x * sprite.size.y; i += stride) {
        let pixel = sprite.low + vec2i(i % sprite.size.x, i / sprite.size.x);
        let place = (vec2f(pixel) + 0.5 - sprite.center) / sprite.radius;
        var color = sprite.color;
        if (sprite.image == NO_IMAGE) {
            color.a *= saturate(2.0 - 2.0 * dot(place, place));
        } else {
            let step = 0.5 / sprite.radius;
            let texel = tableSampleGrad(sprite.image, frame.paintSampler, 0.5 + 0.5 * place, vec2f(step, 0.0), vec2f(0.0, step));
            color *= vec4f(texel.rgb / max(texel.a, 1e-6), texel.a);
        }
        if (color.a > 0.0) {
            let shown = (vec4f(sprite.depth) >= opaqueDepths(pixel)) & samplesInUse();
            if (any(shown)) {
                appendFragment(pixel, shown, vec4f(sprite.depth), index, packColor(color));
            }
        }
    }
}

var<workgroup> largeCount: atomic<u32>;
var<workgroup> large: array<u32, PARTICLES_PER_WORKGROUP>;

@compute @workgroup_size(PARTICLES_PER_WORKGROUP)
fn drawParticles(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(num_workgroups) workgroups: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    // Neighbours are often alike in size, so a workgroup takes particles that are far apart.
    let index = lane * workgroups.x * workgroups.y + unfoldedIndex(workgroup, workgroups);
    if (lane == 0u) {
        atomicStore(&largeCount, 0u);
    }
    workgroupBarrier();
    let sprite = spriteOf(index);
    if (sprite.size.x * sprite.size.y > SMALL_PIXELS) {
        large[atomicAdd(&largeCount, 1u)] = index;
    } else {
        drawPixels(index, sprite, 0, 1);
    }
    workgroupBarrier();
    for (var i = 0u; i < atomicLoad(&largeCount); i++) {
        drawPixels(large[i], spriteOf(large[i]), i32(lane), i32(PARTICLES_PER_WORKGROUP));
    }
}
