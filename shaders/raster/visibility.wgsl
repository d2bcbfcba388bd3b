// Reads the visibility buffer once it is drawn: `visibility`, an array of vec2u that the module declares. What the hardware
// rasteriser has drawn stays in its own targets, and is merged as it is read.

#include "raster/targets.wgsl"
#include "scene/view.wgsl"

// A pixel's samples. Where `high` is 0 there is nothing. Otherwise `low` is a triangle's id and `high` its depth, until
// the sample is shaded and the two hold its colour (shade/shade.wgsl).
struct Samples {
    low: vec4u,
    high: vec4u,
}

// The buffer ends with a flag for each bin, from the last to the first. Where it is 0, so are the bin's samples.
fn occupancyIndex(pixel: vec2i) -> u32 {
    return arrayLength(&visibility) - 1u - binIndex(pixel);
}

fn isOccupied(pixel: vec2i) -> bool {
    return batch.flagsBins == 0u || visibility[occupancyIndex(pixel)].x != 0u;
}

fn loadComputedSamples(pixel: vec2i) -> Samples {
    var columns = array(visibility[sampleIndex(pixel, 0u)], vec2u(), vec2u(), vec2u());
    if (SAMPLES > 1u) {
        columns[1] = visibility[sampleIndex(pixel, 1u)];
        columns[2] = visibility[sampleIndex(pixel, 2u)];
        columns[3] = visibility[sampleIndex(pixel, 3u)];
    }
    return Samples(
        vec4u(columns[0].x, columns[1].x, columns[2].x, columns[3].x),
        vec4u(columns[0].y, columns[1].y, columns[2].y, columns[3].y));
}

// At equal depths compute wins. raster/settle_ties.wgsl has made that right for coplanar surfaces.
fn withTargets(pixel: vec2i, computed: Samples) -> Samples {
    let depths = bitcast<vec4u>(targetDepths(pixel));
    let isInTarget = depths > computed.high;
    if (!any(isInTarget)) {
        return computed;
    }
    return Samples(select(computed.low, targetIds(pixel), isInTarget), max(computed.high, depths));
}

fn loadSamples(pixel: vec2i) -> Samples {
    return withTargets(pixel, loadComputedSamples(pixel));
}

// As an id and a depth.
fn loadSample(pixel: vec2i, sampleNumber: u32) -> vec2u {
    let computed = visibility[sampleIndex(pixel, sampleNumber)];
    let depth = bitcast<u32>(targetDepth(pixel, sampleNumber));
    return select(computed, vec2u(targetId(pixel, sampleNumber), depth), depth > computed.y);
}

// The largest id among some of the samples.
fn latestId(samples: Samples, among: vec4<bool>) -> u32 {
    let ids = select(vec4u(0u), samples.low, among);
    return max(max(ids.x, ids.y), max(ids.z, ids.w));
}

// Before shading.
fn opaqueDepths(pixel: vec2i) -> vec4f {
    return bitcast<vec4f>(loadSamples(pixel).high);
}

// Depths are not negative, so their bits compare as they do.
fn farthestOf(depths: vec4u) -> u32 {
    return select(depths.x, min(min(depths.x, depths.y), min(depths.z, depths.w)), SAMPLES > 1u);
}

// For all of a pixel's samples, with zeros beyond SAMPLES.
fn targetDepths(pixel: vec2i) -> vec4f {
    if (SAMPLES == 1u) {
        return vec4f(targetDepth(pixel, 0u), 0.0, 0.0, 0.0);
    }
    return vec4f(targetDepth(pixel, 0u), targetDepth(pixel, 1u), targetDepth(pixel, 2u), targetDepth(pixel, 3u));
}

fn targetIds(pixel: vec2i) -> vec4u {
    if (SAMPLES == 1u) {
        return vec4u(targetId(pixel, 0u), 0u, 0u, 0u);
    }
    return vec4u(targetId(pixel, 0u), targetId(pixel, 1u), targetId(pixel, 2u), targetId(pixel, 3u));
}
