// Reads the visibility buffer once it is drawn: `visibility`, an array of vec2u that the module declares.

#include "scene/view.wgsl"

// A pixel's samples. Where `high` is 0 there is nothing. Otherwise `low` is a triangle's id and `high` its depth, until
// the sample is shaded and the two hold its colour (shade/shade.wgsl).
struct Samples {
    low: vec4u,
    high: vec4u,
}

fn loadSamples(pixel: vec2i) -> Samples {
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

// The largest id among some of the samples.
fn latestId(samples: Samples, among: vec4<bool>) -> u32 {
    let ids = select(vec4u(0u), samples.low, among);
    return max(max(ids.x, ids.y), max(ids.z, ids.w));
}

// Before shading.
fn opaqueDepths(pixel: vec2i) -> vec4f {
    return bitcast<vec4f>(loadSamples(pixel).high);
}
