// The start-up test of per-pixel indices: neighbours ask for different textures and samplers, and some ask for nothing.
// A table's own file joins this one.

const TEXTURES = 5u;

@group(0) @binding(0) var<storage, read_write> answers: array<u32, 64>;

@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) thread: u32) {
    if thread % 7u != 0u {
        let texel = tableSampleGrad(thread % TEXTURES, TEXTURES + thread / 3u % 2u, vec2f(1.25, 0.5), vec2f(), vec2f());
        answers[thread] = pack4x8unorm(texel);
    }
}
