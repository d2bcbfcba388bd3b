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

// Up to this many pixels, a rectangle is not worth shearing.
const MOST_UNSHEARED = 8;

fn stripLength(band: Band) -> i32 {
    return max(STRIP_PIXELS / band.width, 1);
}

// Pixels in the largest band that one thread walks.
fn smallPixels() -> i32 {
    // These wait for a depth at each pixel, so they have no strips either.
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

fn addRecord(inputs: FragmentInputs, setup: Setup) -> u32 {
    let rows = RECORD_INPUTS + inputRows(inputs);
    let record = atomicAdd(&records.count, rows);
    if (record + rows > arrayLength(&records.rows)) {
        return NO_ROOM;
    }
    let hides = IS_OPAQUE && batch.step <= STEP_ALL_IN_BINS && setup.sectionPlanes == 0u;
    storeSetup(record, setup, select(select(0u, HIDES, hides), HAS_INPUTS, rows > RECORD_INPUTS));
    storeInputs(record + RECORD_INPUTS, inputs);
    return record;
}

fn cutIntoPatches(record: u32, rect: Rect) {
    let first = binCorner(rect.low);
    let counts = vec2u(rect.high - first) / PATCH_SIDE + 1u;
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
    let index = visible.items[place] & ~CROSSED;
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
    if (!binsAll && pixelsIn(upright) <= MOST_UNSHEARED) {
        drawWhole(inputs, setup, upright);
        return;
    }
    var band = upright;
    var isSmall = !binsAll && pixelsIn(band) <= smallPixels() && max(band.length, band.width) <= LONGEST_WALK;
    var isThin = false;
    if (!binsAll && batch.step != STEP_CONTESTED_ID && setup.length != UNSNAPPED) {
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
    if (record != NO_ROOM && isThin) {
        cutIntoStrips(record, band);
    } else if (record != NO_ROOM) {
        cutIntoPatches(record, setup.rect);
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
    var setup = unpackSetup(records.rows[item.x + RECORD_PLANE], idRow);
    setup.edges = recordEdges(item.x);
    setup.rect = recordRect(item.x);
    var inputs = FragmentInputs();
    if ((idRow.y & HAS_INPUTS) != 0u) {
        inputs = loadInputs(item.x + RECORD_INPUTS);
    }
    var band = shearedBand(setup, i32(item.y & 0xffffu));
    band.length = min(band.length, i32(item.y >> 16u));
    beginTriangle(boundsOf(band, setup.rect));
    drawBand(inputs, setup, band);
}
