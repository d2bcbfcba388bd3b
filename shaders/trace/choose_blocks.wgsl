// Begins a stage: lists the blocks of pixels that take part. The choice depends on a block's own samples alone, so it is the
// same in any tile, and whether or not the trace was stopped on the way.

#include "trace/signals.wgsl"

@group(2) @binding(5) var<uniform> job: TraceJob;

// So that a block which has yet to find a rare path still converges.
const LEAST_SHARE_OF_SAMPLES = 8u;

var<workgroup> variances: array<f32, TRACE_BLOCK * TRACE_BLOCK>;
var<workgroup> takesPart: bool;

// In squared steps of 8 bits.
fn pixelVariance(pixel: vec2i) -> f32 {
    let counts = sampleCounts(pixel);
    let whole = pixelMeans(pixel, false);
    let early = pixelMeans(pixel, true);
    var sum = 0.0;
    for (var signal = SIGNAL_LIGHT; signal <= SIGNAL_OPACITY; signal++) {
        let mean = signalOf(signal, pixel, whole);
        let noise = (mean - signalOf(signal, pixel, early)) * displaySlope(signal, mean);
        sum += dot(noise, noise) / 3.0;
    }
    return sum * (counts.x - counts.y) / counts.y;
}

fn isNoisy(samples: u32) -> bool {
    var sum = 0.0;
    for (var i = 0u; i < TRACE_BLOCK * TRACE_BLOCK; i++) {
        sum += variances[i];
    }
    return sqrt(sum) / f32(TRACE_BLOCK) >= job.unseenNoise || LEAST_SHARE_OF_SAMPLES * samples <= job.firstSample;
}

@compute @workgroup_size(TRACE_BLOCK, TRACE_BLOCK)
fn chooseBlocks(
    @builtin(workgroup_id) block: vec3u,
    @builtin(global_invocation_id) thread: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let pixel = job.filmOrigin + vec2i(thread.xy);
    let isInside = all(vec2i(thread.xy) < job.filmSize);
    // Otherwise an earlier frame stopped within this stage.
    let isNewStage = job.firstLateSample >= job.firstSample;
    variances[lane] = 0.0;
    if (isInside && isNewStage && job.unseenNoise > 0.0) {
        variances[lane] = pixelVariance(pixel);
    }
    workgroupBarrier();
    if (lane == 0u) {
        let at = blockRecord(block.xy);
        let samples = atomicLoad(&film[at]);
        takesPart = select(atomicLoad(&film[at + 2u]) != 0u, isNoisy(samples), isNewStage);
        atomicStore(&film[at + 2u], u32(takesPart));
        if (takesPart) {
            atomicStore(&film[at], samples + job.endSample - job.firstSample);
            atomicStore(&film[at + 1u], job.endSample - job.firstLateSample);
            atomicStore(&film[job.listWord + 1u + atomicAdd(&film[job.listWord], 1u)], (block.y << 16u) | block.x);
        }
    }
    workgroupBarrier();
    if (takesPart && isInside && isNewStage && job.lateWord != 0u) {
        let late = lateCellOf(firstCellOf(pixel)) * job.filmWords;
        for (var word = late; word < late + job.filmWords; word++) {
            atomicStore(&film[word], 0u);
        }
    }
}
