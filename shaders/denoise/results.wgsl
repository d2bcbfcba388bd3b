// What the denoiser leaves for each signal: a row for each pixel of the padded film, and then one for each square of RISK_SIDE
// pixels. The module declares `denoised`.

#include "shared/denoise.wgsl"
#include "trace/signals.wgsl"

fn networkSize() -> vec2i {
    return (job.filmSize + i32(NETWORK_ALIGNMENT) - 1) & vec2i(-i32(NETWORK_ALIGNMENT));
}

fn denoisedIndex(signal: u32, inFilm: vec2i) -> u32 {
    let size = networkSize();
    let pixels = u32(size.x * size.y);
    return signal * (pixels + pixels / (RISK_SIDE * RISK_SIDE)) + u32(inFilm.y * size.x + inFilm.x);
}

fn riskIndex(signal: u32, square: vec2i) -> u32 {
    return denoisedIndex(signal, vec2i(0, networkSize().y)) + u32(square.y * (networkSize().x / i32(RISK_SIDE)) + square.x);
}
