// Between the film and the network, for the signal `batch.page`. The network runs twice: on all samples, and, with
// `batch.step` set, on the early ones alone, which shows how much of the noise it lets through.

#include "denoise/results.wgsl"
#include "denoise/tensor.wgsl"

@group(2) @binding(5) var<uniform> job: TraceJob;
@group(2) @binding(6) var<storage, read_write> tensor: array<vec2u>;
@group(2) @binding(7) var<storage, read_write> denoised: array<vec4f>;

// The network was trained on this perceptually uniform encoding, which takes the largest half float to 1. It is linear,
// then a power, and then a logarithm.
const ENCODED_WHITE = 3.13511705;

fn encodeRadiance(y: vec3f) -> vec3f {
    let power = 1.64593172 * pow(max(y, vec3f(1e-9)), vec3f(0.431384981)) - 2.94139609e-3;
    let logarithm = 0.192653254 * log(y + 6.26026094e-3) + 0.998620152;
    return select(select(logarithm, power, y <= vec3f(3.22087631e-2)), 1412.83765 * y, y <= vec3f(1.5794576e-6)) / ENCODED_WHITE;
}

fn decodeRadiance(encoded: vec3f) -> vec3f {
    let x = min(encoded, vec3f(1.0)) * ENCODED_WHITE;
    let power = pow((x + 2.94139609e-3) / 1.64593172, vec3f(1.0 / 0.431384981));
    let exponential = exp((x - 0.998620152) / 0.192653254) - 6.26026094e-3;
    return select(select(exponential, power, x <= vec3f(0.370974749)), x / 1412.83765, x <= vec3f(2.23151711e-3));
}

// The network's nine channels: the signal, the albedo and the normal.
@compute @workgroup_size(8, 8)
fn gather(@builtin(global_invocation_id) thread: vec3u) {
    let inFilm = vec2i(thread.xy);
    var channels = mat3x3f();
    if (all(inFilm < job.filmSize)) {
        let pixel = job.filmOrigin + inFilm;
        let features = meanFeatures(pixel);
        channels = mat3x3f(encodeRadiance(meanSignal(batch.page, pixel, batch.step != 0u)), features[0], 0.5 + 0.5 * features[1]);
    }
    tensor[tensorIndex(networkSize(), 0u, inFilm)] = packChannels(vec4f(channels[0], channels[1].x));
    tensor[tensorIndex(networkSize(), 1u, inFilm)] = packChannels(vec4f(channels[1].yz, channels[2].xy));
    tensor[tensorIndex(networkSize(), 2u, inFilm)] = packChannels(vec4f(channels[2].z, 0.0, 0.0, 0.0));
}

fn networkOutput(inFilm: vec2i) -> vec3f {
    return decodeRadiance(unpackChannels(tensor[tensorIndex(networkSize(), 0u, inFilm)]).rgb);
}

@compute @workgroup_size(8, 8)
fn keep(@builtin(global_invocation_id) thread: vec3u) {
    denoised[denoisedIndex(batch.page, vec2i(thread.xy))] = vec4f(networkOutput(vec2i(thread.xy)), 0.0);
}

// The terms of Stein's unbiased risk estimate (Firmino et al. 2022, "Progressive Denoising of Monte Carlo Rendered Images"), in
// squared steps of 8 bits: the variance that the network removes, how far it moves the pixel, and all the variance. The
// last is 1 if the pixel has any.
fn riskAt(inFilm: vec2i) -> vec4f {
    let pixel = job.filmOrigin + inFilm;
    let counts = sampleCounts(pixel);
    let raw = meanSignal(batch.page, pixel, false);
    let clean = denoised[denoisedIndex(batch.page, inFilm)].rgb;
    let noise = raw - meanSignal(batch.page, pixel, true);
    let passed = clean - networkOutput(inFilm);
    let variance = vec2f(dot(noise, noise - passed), dot(noise, noise)) * ((counts.x - counts.y) / counts.y);
    let slope = displaySlope(batch.page, clean);
    return vec4f(vec3f(variance.x, dot(raw - clean, raw - clean), variance.y) * (slope * slope / 3.0), f32(variance.y > 0.0));
}

@compute @workgroup_size(4, 4)
fn estimateRisk(@builtin(global_invocation_id) square: vec3u) {
    var sum = vec4f();
    for (var i = 0u; i < RISK_SIDE * RISK_SIDE; i++) {
        let inFilm = vec2i(RISK_SIDE * square.xy + vec2u(i % RISK_SIDE, i / RISK_SIDE));
        if (all(inFilm < job.filmSize)) {
            sum += riskAt(inFilm);
        }
    }
    denoised[riskIndex(batch.page, vec2i(square.xy))] = sum;
}
