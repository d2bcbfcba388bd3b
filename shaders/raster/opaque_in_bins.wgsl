// What opaque.wgsl does with atomics, for a pixel of a bin: its samples stay in registers until the bin is drawn.

#include "raster/store_samples.wgsl"

@group(2) @binding(5) var<storage, read_write> visibility: array<vec2u>;

var<private> nearest: Samples;
var<private> isChanged: bool;
// The nearest depths of the other triangles that have been drawn.
var<private> runnersUp: vec4u;
var<private> depthsInTarget: vec4u;
// Where every triangle is binned: whether a line or point covers a sample, and one more than the latest id that shows.
var<private> hasLine: bool;
var<private> lineIds: vec4u;

fn beginPixel(pixel: vec2i) {
    depthsInTarget = bitcast<vec4u>(targetDepths(pixel));
    // Nothing else draws where every triangle is binned. Writing all its samples then spares reading their cache lines.
    isChanged = batch.step == STEP_ALL_IN_BINS;
    if (!isChanged) {
        nearest = loadComputedSamples(pixel);
    }
    if (drawsLinesOver(batch.step)) {
        nearest = withTargets(pixel, nearest);
    }
}

fn hiddenBelow() -> u32 {
    return farthestOf(max(nearest.high, depthsInTarget));
}

fn isContested() -> bool {
    return hasLine || any((runnersUp != vec4u()) & mayShow(bitcast<vec4f>(runnersUp), bitcast<vec4f>(nearest.high)));
}

fn keepNearest(kept: vec4<bool>, depths: vec4f, id: u32, step: u32) {
    let drawn = select(vec4u(), bitcast<vec4u>(depths), kept);
    var wins = drawn > nearest.high;
    if (step == STEP_DEPTH_AND_ID) {
        wins |= kept & (drawn == nearest.high) & (vec4u(id) > nearest.low);
    }
    runnersUp = max(runnersUp, min(drawn, nearest.high));
    nearest = Samples(select(nearest.low, vec4u(select(id, 0u, step == STEP_DEPTH)), wins), max(nearest.high, drawn));
}

fn emitInBin(inputs: u32, pixel: vec2i, covered: vec4<bool>, depths: vec4f, setup: Setup, step: u32) {
    let isOverFaces = setup.isLineOrPoint && batch.step == STEP_ALL_IN_BINS && batch.mixesLines != 0u;
    var kept = covered;
    if (inputs != 0u) {
        kept &= mayShow(depths, bitcast<vec4f>(max(nearest.high, depthsInTarget))) | vec4(drawsLinesOver(step) || isOverFaces);
        if (any(kept)) {
            kept &= solidSamples(loadInputs(inputs), pixel, depths);
        }
    }
    isChanged = true;
    hasLine |= isOverFaces;
    if (step < STEP_ID) {
        keepNearest(kept, depths, setup.id, step);
        noteProbe(pixel, kept.x, depths.x, setup);
    } else if (isOverFaces) {
        lineIds = max(lineIds, select(vec4u(), vec4u(setup.id + 1u), kept & lineShows(depths, bitcast<vec4f>(nearest.high))));
    } else {
        let ids = select(max(nearest.low, vec4u(setup.id)), vec4u(0u), step == STEP_CLEAR_ID);
        nearest.low = select(nearest.low, ids, kept & takesId(setup, depths, bitcast<vec4f>(nearest.high), step));
    }
}

fn endPixel(pixel: vec2i) {
    nearest.low = select(nearest.low, lineIds - 1u, lineIds != vec4u());
    storeSamples(pixel, nearest, vec4(isChanged) & samplesInUse());
    setOccupied(pixel, true);
}
