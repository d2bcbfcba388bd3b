// How much of the denoised signal to show. The network blurs fine detail a little, however many samples there are, so it
// fades out where that costs more than the noise does.

#include "denoise/results.wgsl"

struct Denoised {
    mean: vec3f,
    share: f32,
    // Of the raw pixels around it, in steps of 8 bits.
    noise: f32,
}

// Under a tent of three squares to each side.
fn riskAround(signal: u32, inFilm: vec2i) -> vec4f {
    let place = (vec2f(inFilm) + 0.5) / f32(RISK_SIDE) - 0.5;
    let first = vec2i(floor(place)) - 2;
    var sum = vec4f();
    for (var i = 0; i < 36; i++) {
        let square = first + vec2i(i % 6, i / 6);
        let weights = 3.0 - abs(vec2f(square) - place);
        if (all(square >= vec2i(0)) && all(square < networkSize() / i32(RISK_SIDE))) {
            sum += denoised[riskIndex(signal, square)] * (weights.x * weights.y);
        }
    }
    return sum;
}

fn denoisedAt(signal: u32, pixel: vec2i) -> Denoised {
    if (signal >= job.denoisedSignals) {
        return Denoised();
    }
    let inFilm = pixel - job.filmOrigin;
    let mean = denoised[denoisedIndex(signal, inFilm)].rgb;
    if (job.firstLateSample == 0u) {
        return Denoised(mean, 1.0, 255.0);
    }
    let risk = riskAround(signal, inFilm);
    let noise = sqrt(shareOf(risk.z, risk.w));
    // For independent samples the best share is x / y. Stratified ones have less noise than their halves suggest, and the
    // more so the nearer the picture is to converging.
    let doubt = 1.0 + 1.5 / max(noise, 1e-3);
    return Denoised(mean, smoothstep(0.15, 0.85, shareOf(risk.x, risk.y * doubt)), noise);
}
