// Finds which samples of a pixel a triangle covers.

#include "raster/setup.wgsl"

// Edge values stay within 32 bits in a square of this many pixels a side.
const LONGEST_WALK = 16;

// Samples lie on a grid of eighths of a pixel.
const SAMPLE_GRID_SHIFT = 5u;
const SAMPLE_GRID = SUBPIXELS >> SAMPLE_GRID_SHIFT;

// A sample on an edge is inside only if that is a top or a left one.
fn fillRuleBias(edge: Edge) -> i32 {
    return select(1, 0, edge.normal.x > 0 || (edge.normal.x == 0 && edge.normal.y > 0));
}

// The edge's value at a pixel's centre, in units of one step of that grid. Not negative means inside.
fn edgeAt(edge: Edge, pixel: vec2i) -> i32 {
    let offset = pixelCenter(pixel) - edge.anchor;
    let whole = offset >> vec2u(SAMPLE_GRID_SHIFT);
    let fine = dot(edge.normal, offset - (whole << vec2u(SAMPLE_GRID_SHIFT))) - fillRuleBias(edge);
    return clampedDot(edge.normal, whole) + (fine >> SAMPLE_GRID_SHIFT);
}

// The three edges' values at one pixel, from which any other nearby is a multiply-add away.
struct Walk {
    values: vec3i,
    stepsX: vec3i,
    stepsY: vec3i,
}

fn walkWith(edges: array<Edge, 3>, values: vec3i) -> Walk {
    return Walk(values, vec3i(edges[0].normal.x, edges[1].normal.x, edges[2].normal.x), vec3i(edges[0].normal.y, edges[1].normal.y, edges[2].normal.y));
}

fn startWalk(edges: array<Edge, 3>, origin: vec2i) -> Walk {
    return walkWith(edges, vec3i(edgeAt(edges[0], origin), edgeAt(edges[1], origin), edgeAt(edges[2], origin)));
}

fn shortEdgeAt(edge: Edge, pixel: vec2i) -> i32 {
    return (dot(edge.normal, pixelCenter(pixel) - edge.anchor) - fillRuleBias(edge)) >> SAMPLE_GRID_SHIFT;
}

// The same from a pixel next to the triangle. For one of up to 64 pixels a side, no product outgrows 32 bits.
fn startWalkNear(setup: Setup, origin: vec2i) -> Walk {
    let edges = setup.edges;
    if (setup.length > 64 * SUBPIXELS) {
        return startWalk(edges, origin);
    }
    return walkWith(edges, vec3i(shortEdgeAt(edges[0], origin), shortEdgeAt(edges[1], origin), shortEdgeAt(edges[2], origin)));
}

// How much each edge's value at the first two samples exceeds that at the centre. The other two lie opposite these.
fn sampleSteps(walk: Walk) -> array<vec3i, 2> {
    let x = sampleOffsetsX() >> vec4u(SAMPLE_GRID_SHIFT);
    let y = sampleOffsetsY() >> vec4u(SAMPLE_GRID_SHIFT);
    return array(walk.stepsX * x.x + walk.stepsY * y.x, walk.stepsX * x.y + walk.stepsY * y.y);
}

// The most by which any sample's does.
fn sampleReach(walk: Walk) -> vec3i {
    let steps = sampleSteps(walk);
    return max(abs(steps[0]), abs(steps[1]));
}

// `offset` leads from the walk's origin to the pixel.
fn samplesInside(walk: Walk, offset: vec2i) -> vec4<bool> {
    let center = walk.values + walk.stepsX * (offset.x * SAMPLE_GRID) + walk.stepsY * (offset.y * SAMPLE_GRID);
    let steps = sampleSteps(walk);
    return vec4(all(center >= -steps[0]), all(center >= -steps[1]), all(center >= steps[1]), all(center >= steps[0])) & samplesInUse();
}

// From the walk's origin, which is the rectangle's first pixel, to its last column and to its last row.
fn stepsOver(walk: Walk, rect: Rect) -> array<vec3i, 2> {
    let size = SAMPLE_GRID * (rect.high - rect.low);
    return array(walk.stepsX * size.x, walk.stepsY * size.y);
}

// False if some edge has all the rectangle's samples outside it.
fn mayTouch(walk: Walk, rect: Rect) -> bool {
    let steps = stepsOver(walk, rect);
    return all(walk.values + max(steps[0], vec3i()) + max(steps[1], vec3i()) >= -sampleReach(walk));
}

fn coversAll(walk: Walk, rect: Rect) -> bool {
    let steps = stepsOver(walk, rect);
    return all(walk.values + min(steps[0], vec3i()) + min(steps[1], vec3i()) >= sampleReach(walk));
}

// The next pixel of a rectangle, row by row. One loop rather than two keeps threads with different rectangles together.
fn nextPixel(rect: Rect, pixel: vec2i) -> vec2i {
    return select(vec2i(pixel.x + 1, pixel.y), vec2i(rect.low.x, pixel.y + 1), pixel.x == rect.high.x);
}

// Most tiny triangles fall between the samples. Larger ones are not tested.
fn missesEverySample(setup: Setup) -> bool {
    const MOST_TESTED = 9;
    let rect = setup.rect;
    let size = rect.high - rect.low + 1;
    if (size.x * size.y > MOST_TESTED) {
        return false;
    }
    let walk = startWalkNear(setup, rect.low);
    var pixel = rect.low;
    while (pixel.y <= rect.high.y && !any(samplesInside(walk, pixel - rect.low))) {
        pixel = nextPixel(rect, pixel);
    }
    return pixel.y > rect.high.y;
}

// Those of the samples `inside` that no clip plane or section plane cuts away.
fn keptSamples(setup: Setup, pixel: vec2i, inside: vec4<bool>, depths: vec4f) -> vec4<bool> {
    var kept = inside;
    if (setup.isClipped) {
        kept &= ((depths > vec4f(0.0)) | vec4(WINDS)) & (depths <= vec4f(1.0));
    }
    if (SECTIONED && setup.sectionPlanes != 0u) {
        let planes = setup.sectionPlanes;
        let cutting = vec4u(
            planesCutting(planes, positionAt(samplePlace(pixel, 0u), depths.x)),
            planesCutting(planes, positionAt(samplePlace(pixel, 1u), depths.y)),
            planesCutting(planes, positionAt(samplePlace(pixel, 2u), depths.z)),
            planesCutting(planes, positionAt(samplePlace(pixel, 3u), depths.w)));
        kept &= cutting == vec4u(0u);
    }
    return kept;
}

// In a rectangle, with margins for ties and for the slack that blended surfaces, lines and points get.
fn nearestDepth(setup: Setup, rect: Rect) -> f32 {
    let depths = sampleDepths(setup, select(rect.low, rect.high, setup.depthSlope > vec2f(0.0)));
    let nearest = max(max(depths.x, depths.y), max(depths.z, depths.w));
    let slack = select(snappingSlack(setup.depthSlope), depthOfPixelWidths(DEEPEST_LINE, nearest), setup.isLineOrPoint);
    return clamp(nearest * (1.0 + 4.0 * WIDEST_TIE) + slack, 1e-30, 2.0);
}

fn farthestDepth(setup: Setup, rect: Rect) -> f32 {
    let depths = sampleDepths(setup, select(rect.high, rect.low, setup.depthSlope > vec2f(0.0)));
    return min(min(depths.x, depths.y), min(depths.z, depths.w));
}
