// The visibility buffer, where a device has 64-bit atomics: one maximum keeps a sample's nearest depth, above the id.
// No atomic's result is used, because waiting for it makes the rasteriser half as slow again.

#include "raster/probes.wgsl"

@group(2) @binding(5) var<storage, read_write> sharedVisibility: array<atomic<u64>>;
@group(2) @binding(6) var<storage, read_write> probes: array<array<atomic<u64>, 2>>;

fn visibleDepth(index: u32) -> f32 {
    return bitcast<f32>(u32(atomicLoad(&sharedVisibility[index]) >> 32u));
}

fn joinWords(high: u32, low: u32) -> u64 {
    return (u64(high) << 32u) | u64(low);
}

fn writeSample(index: u32, depth: f32, id: u32) {
    if (LINES_OR_POINTS && batch.step == STEP_CLEAR_ID) {
        atomicStore(&sharedVisibility[index], joinWords(bitcast<u32>(depth), 0u));
    } else {
        atomicMax(&sharedVisibility[index], joinWords(bitcast<u32>(depth), id));
    }
}

fn writeOccupied(bin: u32) {
    atomicStore(&sharedVisibility[arrayLength(&sharedVisibility) - 1u - bin], joinWords(0u, 1u));
}

fn writeProbe(pixel: vec2i, depth: f32, id: u32, isFront: bool) {
    let bin = depthBin(pixel, depth, isFront);
    let index = probeIndex(pixel);
    atomicMax(&probes[index][0], joinWords(bin, id));
    atomicMax(&probes[index][1], joinWords(bin, ~id));
}
