// Rasterises into the visibility buffer. The module adds a visibility_*.wgsl, and `solidSamples` from solid.wgsl or masked.wgsl.

#include "raster/opaque_in_bins.wgsl"
#include "raster/probes.wgsl"
#include "raster/raster.wgsl"

const IS_OPAQUE = true;

// Whether this step draws lines and points over the faces that they lie in.
fn drawsLinesOver(step: u32) -> bool {
    return LINES_OR_POINTS && step >= STEP_CLEAR_ID;
}

// Those of the samples that may be the nearest, or tie with it. Most of a thicket is hidden, and an alpha costs far more.
fn mayShow(depths: vec4f, nearest: vec4f) -> vec4<bool> {
    return depths * (1.0 + 2.0 * WIDEST_TIE) >= nearest;
}

// In the steps for ids, when the depths are final.
fn takesId(setup: Setup, depths: vec4f, nearest: vec4f, step: u32) -> vec4<bool> {
    return select(tiesWith(depths, setup.tolerance, nearest), lineShows(depths, nearest), drawsLinesOver(step));
}

fn noteProbe(pixel: vec2i, isCovered: bool, depth: f32, setup: Setup) {
    if (isCovered & isProbe(pixel) & (batch.step == STEP_DEPTH_AND_ID)) {
        writeProbe(pixel, depth, setup.id, setup.isFront);
    }
}

// A sample's plane in the buffer lies a row after the last one's.
fn sampleIndices(pixel: vec2i) -> vec4u {
    return sampleIndex(pixel, 0u) + vec4u(0u, 1u, 2u, 3u) * u32(view.tileSize.x);
}

fn visibleDepths(indices: vec4u) -> vec4f {
    if (SAMPLES == 1u) {
        return vec4f(visibleDepth(indices.x));
    }
    return vec4f(visibleDepth(indices.x), visibleDepth(indices.y), visibleDepth(indices.z), visibleDepth(indices.w));
}

// Unrolled by hand: indexing a vector in a loop would put it in memory.
fn writeSamples(indices: vec4u, covered: vec4<bool>, depths: vec4f, id: u32) {
    if (covered.x) {
        writeSample(indices.x, depths.x, id);
    }
    if (covered.y) {
        writeSample(indices.y, depths.y, id);
    }
    if (covered.z) {
        writeSample(indices.z, depths.z, id);
    }
    if (covered.w) {
        writeSample(indices.w, depths.w, id);
    }
}

fn beginTriangle(rect: Rect) {
    if (batch.flagsBins == 0u || isEmpty(rect)) {
        return;
    }
    let first = binCorner(rect.low);
    for (var corner = first; corner.y <= rect.high.y;) {
        writeOccupied(binIndex(corner));
        corner.x += i32(BIN_SIDE);
        corner = select(corner, vec2i(first.x, corner.y + i32(BIN_SIDE)), corner.x > rect.high.x);
    }
}

fn emit(inputs: FragmentInputs, pixel: vec2i, covered: vec4<bool>, depths: vec4f, setup: Setup) {
    let indices = sampleIndices(pixel);
    var kept = covered;
    if (inputs.isCut) {
        kept &= mayShow(depths, max(visibleDepths(indices), targetDepths(pixel))) | vec4(drawsLinesOver(batch.step));
        if (any(kept)) {
            kept &= solidSamples(inputs, pixel, depths);
        }
    }
    if (batch.step >= STEP_ID) {
        var nearest = visibleDepths(indices);
        if (drawsLinesOver(batch.step)) {
            nearest = max(nearest, targetDepths(pixel));
        }
        writeSamples(indices, kept & takesId(setup, depths, nearest, batch.step), nearest, setup.id);
        return;
    }
    writeSamples(indices, kept, depths, setup.id);
    noteProbe(pixel, kept.x, depths.x, setup);
}
