// A workgroup draws a bin, 64 triangles at a time. First each thread takes a triangle, finds which pixels it may touch, and
// ranks it by depth. Then each takes a pixel, and goes through its triangles from front to back until the rest are hidden.

#include "raster/bins.wgsl"
#include "raster/records.wgsl"
#include "raster/scan.wgsl"
#include "scene/dispatch.wgsl"

struct StagedTriangle {
    // From the bin's first pixel.
    values: vec3i,
    record: u32,
    stepsX: vec3i,
    stepsY: vec3i,
    planeRow: vec4u,
    idRow: vec4u,
}

var<workgroup> staged: array<StagedTriangle, BIN_PIXELS>;
// A key is the triangle's nearest depth in the bin, rounded up to leave its lowest bits for its place in `staged`.
var<workgroup> keys: array<u32, BIN_PIXELS>;
var<workgroup> sortedKeys: array<u32, BIN_PIXELS>;
// A bit for each pixel: for the upper half of the bin, and then for the lower.
var<workgroup> sortedMasks: array<u32, 2u * BIN_PIXELS>;
var<workgroup> votes: atomic<u32>;
// Values that every thread must be known to agree on, as barriers depend on them.
var<workgroup> agreed: u32;

// Rounds a number from 0 to 8 without a conversion, which takes as long as eight additions.
fn nearestWhole(value: f32) -> u32 {
    return bitcast<u32>(value + 0x1p23f) & 15u;
}

// A bit for each pixel of the bin that has, for every edge, a sample inside that edge. `rect` is within the bin.
fn pixelsTouched(walk: Walk, rect: Rect) -> vec2u {
    let steps = vec3f(walk.stepsY * SAMPLE_GRID);
    let values = vec3f(walk.values + sampleReach(walk));
    // A level edge is taken to rise very gently. The margin covers that, and rounding.
    let perColumn = -1.0 / select(vec3f(walk.stepsX * SAMPLE_GRID), vec3f(1e-6), walk.stepsX == vec3i());
    let first = (values + 0.5 + 1e-5 * (abs(values) + 8.0 * abs(steps))) * perColumn;
    let isLeft = walk.stepsX >= vec3i();
    // Rounding these gives the first column inside an edge, or the first beyond it.
    let starts = select(vec3f(-1e30), first + 0.5, isLeft);
    let ends = select(first + 0.5, vec3f(1e30), isLeft);
    let slopes = steps * perColumn;
    let limits = vec2f(vec2i(rect.low.x, rect.high.x + 1));
    var halves = vec2u();
    for (var y = 0u; y < BIN_SIDE; y++) {
        let low = starts + slopes * f32(y);
        let high = ends + slopes * f32(y);
        let end = clamp(min(min(high.x, high.y), high.z), 0.0, limits.y);
        let start = min(max(max(low.x, low.y), max(low.z, limits.x)), end);
        let bits = (1u << nearestWhole(end)) - (1u << nearestWhole(start));
        halves |= select(vec2u(bits, 0u), vec2u(0u, bits), y >= 4u) << vec2u(BIN_SIDE * (y % 4u));
    }
    return halves & rowsBefore(rect.high.y + 1) & ~rowsBefore(rect.low.y);
}

fn rowsBefore(row: i32) -> vec2u {
    let bits = vec2u(clamp(vec2i(row, row - 4), vec2i(0), vec2i(4))) * (BIN_SIDE / 2u);
    return ((vec2u(1u) << bits) << bits) - 1u;
}

// Threads from `count` on have no triangle. Loops over the staged ones take four at a time.
fn stageTriangles(record: u32, count: u32, corner: vec2i, lane: u32) {
    var key = lane;
    var mask = vec2u();
    if (lane < count) {
        let edges = recordEdges(record);
        let rect = partInSquare(recordRect(record), corner, BIN_SIDE);
        let planeRow = records.rows[record + RECORD_PLANE];
        let idRow = records.rows[record + RECORD_ID];
        let walk = startWalk(edges, corner);
        staged[lane] = StagedTriangle(walk.values, record, walk.stepsX, walk.stepsY, planeRow, idRow);
        key |= (bitcast<u32>(nearestDepth(unpackSetup(planeRow, idRow), rect)) + BIN_PIXELS) & ~(BIN_PIXELS - 1u);
        // A few triangles are sooner tested at every pixel.
        mask = vec2u(0xffffffffu);
        if (count > 2u) {
            mask = pixelsTouched(walk, Rect(rect.low - corner, rect.high - corner));
        }
    }
    keys[lane] = key;
    workgroupBarrier();
    if (lane < ((count + 3u) & ~3u)) {
        var rank = 0u;
        for (var i = 0u; i < count; i += 4u) {
            rank += u32(keys[i] > key) + u32(keys[i + 1u] > key) + u32(keys[i + 2u] > key) + u32(keys[i + 3u] > key);
        }
        sortedKeys[rank] = key;
        sortedMasks[rank] = mask.x;
        sortedMasks[BIN_PIXELS + rank] = mask.y;
    }
    workgroupBarrier();
}

// A bit for each triangle that may touch the thread's pixel, of up to 32 in sorted order.
fn trianglesTouching(first: u32, end: u32, lane: u32) -> u32 {
    let half = lane / 32u * BIN_PIXELS;
    var bits = 0u;
    for (var i = first; i < end; i += 4u) {
        let masks = vec4u(sortedMasks[half + i], sortedMasks[half + i + 1u], sortedMasks[half + i + 2u], sortedMasks[half + i + 3u]);
        let touches = select(vec4u(), vec4u(1u, 2u, 4u, 8u), (masks & vec4u(1u << (lane % 32u))) != vec4u());
        bits |= (touches.x | touches.y | touches.z | touches.w) << (i - first);
    }
    return bits;
}

fn drawStaged(count: u32, corner: vec2i, lane: u32, step: u32) {
    let offset = vec2i(vec2u(lane % BIN_SIDE, lane / BIN_SIDE));
    let pixel = corner + offset;
    for (var first = 0u; first < count && sortedKeys[first] >= hiddenBelow(); first += 32u) {
        for (var rest = trianglesTouching(first, min(first + 32u, count), lane); rest != 0u; rest &= rest - 1u) {
            let key = sortedKeys[first + firstTrailingBit(rest)];
            if (key < hiddenBelow()) {
                break;
            }
            let triangle = staged[key % BIN_PIXELS];
            let inside = samplesInside(Walk(triangle.values, triangle.stepsX, triangle.stepsY), offset);
            if (any(inside)) {
                let setup = unpackSetup(triangle.planeRow, triangle.idRow);
                let depths = sampleDepths(setup, pixel);
                let inputs = select(0u, triangle.record + RECORD_INPUTS, (triangle.idRow.y & HAS_INPUTS) != 0u);
                emitInBin(inputs, pixel, keptSamples(setup, pixel, inside, depths), depths, setup, step);
            }
        }
    }
}

fn agreeOn(value: u32, lane: u32) -> u32 {
    if (lane == 0u) {
        agreed = value;
    }
    return workgroupUniformLoad(&agreed);
}

fn holdsForAny(condition: bool, lane: u32) -> bool {
    if (condition) {
        atomicStore(&votes, 1u);
    }
    workgroupBarrier();
    return agreeOn(atomicLoad(&votes), lane) != 0u;
}

@compute @workgroup_size(BIN_PIXELS)
fn drawBins(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(num_workgroups) workgroups: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let place = unfoldedIndex(workgroup, workgroups);
    let bin = filledBins[place].listed;
    let row = bin / binCounts().x;
    selectView(row / binCounts().y);
    let corner = view.tileOrigin + vec2i(BIN_SIDE * vec2u(bin - row * binCounts().x, row - viewIndex * binCounts().y));
    // Links that did not fit are missing from their lists.
    let most = select(BIN_PIXELS, 0xffffffffu, filledLinks.count <= arrayLength(&filledLinks.items));
    let listedCount = min(filledBins[bin].count, select(0u, most, place < filledLinks.listedBins));
    var firstItem = vec2u(filledBins[bin].first[lane], 0u);
    let pixel = corner + vec2i(vec2u(lane % BIN_SIDE, lane / BIN_SIDE));
    let isInTile = all(pixel < view.tileOrigin + view.tileSize);
    if (isInTile) {
        beginPixel(pixel);
    }
    if (lane == 0u) {
        atomicStore(&votes, 0u);
    }
    let count = agreeOn(listedCount, lane);
    if (count == 0u) {
        return;
    }
    if (lane == 0u) {
        filledBins[bin].count = 0u;
        filledBins[bin].hiddenBelow = 0u;
    }
    if (count > BIN_PIXELS) {
        firstItem.y = filledBins[bin].heads[lane];
    }
    // Which triangles tie with the nearest is known only once every depth is in, so that may take a second round.
    var step = batch.step;
    var isDrawn = isInTile;
    loop {
        var item = firstItem;
        for (var done = 0u; done < count; done += BIN_PIXELS) {
            let record = item.x;
            if (done + BIN_PIXELS + lane < count) {
                item = filledLinks.items[item.y];
            }
            if (step == batch.step || count > BIN_PIXELS) {
                stageTriangles(record, min(count - done, BIN_PIXELS), corner, lane);
            }
            if (isDrawn) {
                drawStaged(min(count - done, BIN_PIXELS), corner, lane, step);
            }
            if (count > BIN_PIXELS) {
                workgroupBarrier();
            }
        }
        isDrawn &= isContested();
        if (!IS_OPAQUE || step != STEP_ALL_IN_BINS || (count > BIN_PIXELS && !holdsForAny(isDrawn, lane))) {
            break;
        }
        step = STEP_ID;
    }
    if (isInTile) {
        endPixel(pixel);
    }
}
