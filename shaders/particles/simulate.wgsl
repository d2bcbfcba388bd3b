// Moves particles. Gravity and linear drag have an exact solution, so the result does not depend on the frame rate.

#include "scene/dispatch.wgsl"
#include "scene/view.wgsl"
#include "shared/paint.wgsl"

@group(2) @binding(0) var<uniform> clock: ParticleStep;
@group(2) @binding(1) var<storage, read> emitters: array<EmitterRecord>;
@group(2) @binding(2) var<storage, read_write> particles: array<Particle>;

fn emitterOf(particle: u32) -> u32 {
    var low = 0u;
    var high = clock.emitters;
    while (high - low > 1u) {
        let middle = (low + high) / 2u;
        if (emitters[middle].firstParticle <= particle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

// pcg3d (Jarzynski and Olano 2020, "Hash Functions for GPU Rendering").
fn hash(seed: vec3u) -> vec3u {
    var v = seed * 1664525u + 1013904223u;
    for (var i = 0u; i < 2u; i++) {
        v.x += v.y * v.z;
        v.y += v.z * v.x;
        v.z += v.x * v.y;
        v ^= v >> vec3u(16u);
    }
    return v;
}

// Even over the unit ball.
fn inBall(bits: vec3u) -> vec3f {
    let random = (vec3f(bits >> vec3u(8u)) + 0.5) / 16777216.0;
    let z = 2.0 * random.x - 1.0;
    let angle = 6.2831853 * random.y;
    return vec3f(sqrt(saturate(1.0 - z * z)) * vec2f(cos(angle), sin(angle)), z) * pow(random.z, 1.0 / 3.0);
}

// How far a unit of speed, and a unit of acceleration, carry a particle. A series stands in where floats would cancel.
fn travel(drag: f32, age: f32) -> vec2f {
    let x = drag * age;
    let second = select((exp(-x) - 1.0 + x) / max(x * x, 1e-6), 0.5 - x * (1.0 / 6.0 - x / 24.0), x < 0.1);
    return vec2f(1.0 - x * second, second * age) * age;
}

@compute @workgroup_size(PARTICLES_PER_WORKGROUP)
fn simulate(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(num_workgroups) workgroups: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let index = unfoldedIndex(workgroup, workgroups) * PARTICLES_PER_WORKGROUP + lane;
    if (index >= clock.particles) {
        return;
    }
    let emitter = emitters[emitterOf(index)];
    let number = index - emitter.firstParticle;
    let loops = emitter.loopsAndImage >> 16u != 0u;
    let elapsed = dot(clock.time - emitter.start, vec2f(1.0));
    let lives = elapsed / emitter.lifetime - select(0.0, f32(number) / f32(emitter.count), loops);
    if (lives < 0.0 || (lives >= 1.0 && !loops)) {
        particles[index].size = 0.0;
        return;
    }
    let life = fract(lives);
    let bits = hash(vec3u(emitter.seed, number, u32(lives)));
    let carried = travel(emitter.drag, life * emitter.lifetime);
    let position = fromViewOrigin(emitter.position, emitter.positionRest) + inBall(bits) * emitter.radius
        + (emitter.velocity + inBall(hash(bits)) * emitter.spread) * carried.x + emitter.gravity * carried.y;
    let color = min(mix(emitter.firstColor, emitter.lastColor, life), vec4f(BRIGHTEST));
    let size = mix(emitter.size.x, emitter.size.y, life);
    particles[index] = Particle(position, size, pack2x16float(color.rg), pack2x16float(color.ba), emitter.loopsAndImage & 0xffffu);
}
