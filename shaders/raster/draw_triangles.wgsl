// A thread for each triangle of the visible clusters sets it up, and draws it or records it for later.

#include "cull/visible.wgsl"
#include "raster/band.wgsl"
#include "raster/bins.wgsl"
#include "raster/patches.wgsl"
#include "raster/records.wgsl"

@group(2) @binding(3) var<storage, read> visible: VisibleClusters;

// Up to this width, in pixels, a triangle is drawn in strips of about so many pixels.
override WIDEST_STRIP: i32 = 4;
override STRIP_PIXELS: i32 = 24;
// Whether wider ones are binned in every step. If not, they are cut into squares, which are drawn as strips are.
override BINS_WIDE: bool = true;
// In a strip's second word, above its first pixel.
const IS_SQUARE = 0x80000000u;

// Up to this many pixels, a rectangle is not worth shearing.
const MOST_UNSHEARED = 8;

fn stripLength(band: Band) -> i32 {
    return max(STRIP_PIXELS / band.width, 1);
}

// Pixels in the largest band that one thread walks.
fn smallPixels() -> i32 {
    // These wait for a depth at each pixel, so on a GPU they have no strips either.
    if (batch.step == STEP_CONTESTED_ID) {
        return MOST_UNSHEARED;
    }
    // Few clusters do not fill a GPU, so a dispatch lasts as long as its slowest thread.
    return select(32, 16, visible.count < 1536u);
}

fn drawWhole(inputs: FragmentInputs, setup: Setup, band: Band) {
    beginTriangle(setup.rect);
    drawBand(inputs, setup, band);
}

// Records, patches and strips that do not fit are still counted: the frame is then drawn again with room for them.
const NO_ROOM = 0xffffffffu;

// Drivers join a team's additions to one counter only if they see that the amounts are equal. Singly they take far longer.
fn addRecord(inputs: FragmentInputs, setup: Setup) -> u32 {
    let rows = RECORD_INPUTS + select(0u, INPUT_ROWS, hasInputs(inputs));
    var record = 0u;
    if (!hasInputs(inputs)) {
        record = atomicAdd(&records.count, RECORD_INPUTS);
    }
    if (hasInputs(inputs)) {
        record = atomicAdd(&records.count, RECORD_INPUTS + INPUT_ROWS);
    }
    if (record + rows > arrayLength(&records.rows)) {
        return NO_ROOM;
    }
    let hides = IS_OPAQUE && batch.step <= STEP_ALL_IN_BINS && setup.sectionPlanes == 0u;
    storeSetup(record, setup, select(select(0u, HIDES, hides), HAS_INPUTS, hasInputs(inputs)));
    storeInputs(record + RECORD_INPUTS, inputs);
    return record;
}

fn cutIntoPatches(record: u32, rect: Rect) {
    let first = binCorner(rect.low);
    let counts = vec2u(rect.high - first) / PATCH_SIDE + 1u;
    if (all(counts == vec2u(1u))) {
        let place = atomicAdd(&patches.count, 1u);
        if (place < arrayLength(&patches.items)) {
            patches.items[place] = vec2u(record, packPixel(first));
        }
        return;
    }
    let place = atomicAdd(&patches.count, counts.x * counts.y);
    if (place + counts.x * counts.y > arrayLength(&patches.items)) {
        return;
    }
    for (var y = 0u; y < counts.y; y++) {
        for (var x = 0u; x < counts.x; x++) {
            patches.items[place + y * counts.x + x] = vec2u(record, packPixel(first) + PATCH_SIDE * (x + (y << 16u)));
        }
    }
}

fn cutIntoSquares(record: u32, rect: Rect) {
    let counts = vec2u(rect.high - rect.low) / u32(LONGEST_WALK) + 1u;
    let count = counts.x * counts.y;
    let end = atomicAdd(&patches.stripCount, count) + count;
    for (var i = 0u; i < count && end <= arrayLength(&patches.items); i++) {
        let corner = rect.low + LONGEST_WALK * vec2i(vec2u(i % counts.x, i / counts.x));
        patches.items[arrayLength(&patches.items) - end + i] = vec2u(record, packPixel(corner) | IS_SQUARE);
    }
}

fn cutIntoStrips(record: u32, band: Band) {
    let length = u32(stripLength(band));
    let count = (u32(band.length) + length - 1u) / length;
    let end = atomicAdd(&patches.stripCount, count) + count;
    for (var i = 0u; i < count && end <= arrayLength(&patches.items); i++) {
        patches.items[arrayLength(&patches.items) - end + i] = vec2u(record, (i * length) | (length << 16u));
    }
}

@compute @workgroup_size(CLUSTER_TRIANGLES)
fn drawTriangles(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(num_workgroups) workgroups: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let place = unfoldedIndex(workgroup, workgroups);
    if (place >= visible.count) {
        return;
    }
    selectView((visible.items[place] & ~CROSSED) >> VIEW_SHIFT);
    let index = visible.items[place] & ((1u << VIEW_SHIFT) - 1u);
    let cluster = clusters[index];
    let id = index * CLUSTER_TRIANGLES + lane;
    if (!triangleExists(cluster, id)) {
        return;
    }
    let triangle = loadTriangle(cluster, id);
    let setup = setUp(triangle, visible.items[place] >= CROSSED, IS_OPAQUE && batch.step >= STEP_ALL_IN_BINS);
    if (isEmpty(setup.rect) || givesToHardware(triangle, setup)) {
        return;
    }
    let binsAll = batch.step == STEP_ALL_IN_BINS;
    if (binsAll && missesEverySample(setup)) {
        return;
    }
    let inputs = fragmentInputsOf(triangle, setup.isFront);
    let upright = uprightBand(setup.rect);
    // This is most triangles of a huge scene. On its own, the call compiles to a simpler loop.
    if (INPUT_ROWS == 0u && IS_OPAQUE && !binsAll && pixelsIn(upright) <= MOST_UNSHEARED) {
        drawWhole(inputs, setup, upright);
        return;
    }
    var band = upright;
    var isSmall = !binsAll && pixelsIn(band) <= smallPixels() && max(band.length, band.width) <= LONGEST_WALK;
    var isThin = false;
    let hasStrips = !binsAll && (batch.step != STEP_CONTESTED_ID || !BINS_WIDE);
    if (hasStrips && pixelsIn(upright) > MOST_UNSHEARED && setup.length != UNSNAPPED) {
        let sheared = shearedBand(setup, 0);
        // In the band, an edge's value is at most its length times the band's width, and that must fit.
        isThin = sheared.width <= WIDEST_STRIP && sheared.width * (setup.length / SUBPIXELS) < (1 << 17);
        if (isThin && (!isSmall || pixelsIn(sheared) < pixelsIn(band))) {
            band = sheared;
            isSmall = pixelsIn(band) <= smallPixels();
        }
    }
    if (isSmall) {
        drawWhole(inputs, setup, band);
        return;
    }
    let record = addRecord(inputs, setup);
    if (record == NO_ROOM) {
        return;
    }
    if (isThin) {
        cutIntoStrips(record, band);
    } else if (BINS_WIDE || binsAll) {
        cutIntoPatches(record, setup.rect);
    } else {
        cutIntoSquares(record, setup.rect);
    }
}

@compute @workgroup_size(STRIPS_PER_WORKGROUP)
fn drawStrips(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(num_workgroups) workgroups: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let place = unfoldedIndex(workgroup, workgroups) * STRIPS_PER_WORKGROUP + lane;
    if (place >= patches.ready.y) {
        return;
    }
    let item = patches.items[arrayLength(&patches.items) - 1u - place];
    let idRow = records.rows[item.x + RECORD_ID];
    selectView(idRow.y >> RECORD_VIEW_SHIFT);
    var setup = unpackSetup(records.rows[item.x + RECORD_PLANE], idRow);
    setup.edges = recordEdges(item.x);
    setup.rect = recordRect(item.x);
    // A record does not keep it, and this is safe for any triangle.
    setup.length = UNSNAPPED;
    var inputs = FragmentInputs();
    if ((idRow.y & HAS_INPUTS) != 0u) {
        inputs = loadInputs(item.x + RECORD_INPUTS);
    }
    var band = shearedBand(setup, i32(item.y & 0xffffu));
    band.length = min(band.length, i32(item.y >> 16u));
    if (!BINS_WIDE && item.y >= IS_SQUARE) {
        let square = partInSquare(setup.rect, unpackPixel(item.y - IS_SQUARE), u32(LONGEST_WALK));
        band = uprightBand(square);
        if (!mayTouch(startWalk(setup.edges, square.low), square)) {
            return;
        }
    }
    beginTriangle(boundsOf(band, setup.rect));
    drawBand(inputs, setup, band);
}
