// Bins decals in three steps, none of which needs a sort to keep them in order. Each decal marks the blocks that it
// touches; each block lists its marks in chunks; and each decal of a chunk marks the block's cells that it touches.

#include "paint/records.wgsl"
#include "paint/samples.wgsl"
#include "scene/dispatch.wgsl"
#include "trace/bvh.wgsl"

@group(2) @binding(0) var<uniform> frame: Frame;
@group(2) @binding(1) var decalRows: texture_2d<u32>;
// For each block, a bit for each decal. `listChunks` leaves it cleared.
@group(2) @binding(2) var<storage, read_write> blockMarks: array<atomic<u32>>;
@group(2) @binding(3) var<storage, read_write> chunks: Chunks;
@group(2) @binding(4) var bins: texture_storage_2d<r32uint, write>;
@group(2) @binding(5) var bvhRows: texture_2d<u32>;

struct Chunk {
    block: u32,
    count: u32,
    decals: array<u32, CHUNK_DECALS>,
}

struct Chunks {
    count: atomic<u32>,
    peak: atomic<u32>,
    unused: vec2u,
    items: array<Chunk>,
}

// A projector along the view's axes: planes that face inwards, and a box around it.
struct Volume {
    planes: array<vec4f, 6>,
    low: vec3f,
    high: vec3f,
}

fn volumeOf(projector: Projector) -> Volume {
    let p = viewFromWorld(projector.position);
    let x = viewFromWorld(projector.axes[0]);
    let y = viewFromWorld(projector.axes[1]);
    let z = viewFromWorld(projector.axes[2]);
    let near = projector.halfSize;
    let far = near + projector.slope * projector.depth;
    let end = p + z * projector.depth;
    // Shading rounds a point in its own way.
    let margin = 1e-5 * (length(p) + projector.depth + far.x + far.y);
    let nearExtent = abs(x) * near.x + abs(y) * near.y + margin;
    let farExtent = abs(x) * far.x + abs(y) * far.y + margin;
    var planes = array(
        vec4f(z * projector.slope.x - x, near.x), vec4f(z * projector.slope.x + x, near.x),
        vec4f(z * projector.slope.y - y, near.y), vec4f(z * projector.slope.y + y, near.y),
        vec4f(z, 0.0), vec4f(-z, projector.depth));
    for (var i = 0; i < 6; i++) {
        planes[i].w += margin * length(planes[i].xyz) - dot(planes[i].xyz, p);
    }
    return Volume(planes, min(p - nearExtent, end - farExtent), max(p + nearExtent, end + farExtent));
}

const ALL_CELLS = BLOCKS * CELLS;
// Of a cell, for rounding.
const SLACK = 0.01;

// In cells: for rounding, and for the samples of a pixel whose centre is in the next cell.
fn sidewaysSlack() -> vec2f {
    return SLACK + SAMPLE_REACH * vec2f(ALL_CELLS.xy) / vec2f(view.size);
}

// The first and last of the squares of `span` x `span` cells that the volume's box may touch between two depths.
fn squaresTouched(volume: Volume, depths: vec2f, span: vec2u) -> vec4i {
    let near = 1.0 / max(halfViewSize(depths.x), vec2f(1e-20));
    let far = 1.0 / max(halfViewSize(depths.y), vec2f(1e-20));
    let ends = vec4f(min(volume.low.xy * near, volume.low.xy * far), max(volume.high.xy * near, volume.high.xy * far));
    let cells = (0.5 + 0.5 * clamp(ends - frame.lensShift.xyxy, vec4f(-2.0), vec4f(2.0))) * vec4f(ALL_CELLS.xyxy);
    return vec4i(floor((cells + vec4f(-sidewaysSlack(), sidewaysSlack())) / vec4f(span.xyxy)));
}

fn touchesSquare(volume: Volume, depths: vec2f, square: vec2i, span: vec2u) -> bool {
    let first = 2.0 * (vec2f(square) * vec2f(span) - sidewaysSlack()) / vec2f(ALL_CELLS.xy) - 1.0 + frame.lensShift;
    let last = first + 2.0 * (vec2f(span) + 2.0 * sidewaysSlack()) / vec2f(ALL_CELLS.xy);
    var touches = true;
    for (var i = 0; i < 6; i++) {
        let plane = volume.planes[i];
        let innermost = plane.xy * select(first, last, plane.xy > vec2f(0.0));
        let reach = (dot(innermost, frame.lensSlope) + plane.z) * depths;
        touches &= max(reach.x, reach.y) + dot(innermost, frame.lensOffset) + plane.w >= 0.0;
    }
    return touches;
}

// The depths that the volume shares with `span` slices from `first` on.
fn sharedDepths(volume: Volume, first: u32, span: u32) -> vec2f {
    let nearest = select(volume.low.z, max(volume.low.z, 0.0), frame.lensSlope.y > 0.0);
    let back = depthOfSlice(f32(first + span) + SLACK, frame.decalSlicing);
    let front = depthOfSlice(f32(first) - SLACK, frame.decalSlicing);
    let start = max(front - sampleDepthReach(back), nearest);
    let end = min(back + sampleDepthReach(back), volume.high.z);
    return vec2f(select(start, nearest, first == 0u), select(end, volume.high.z, first + span == frame.decalSlices));
}

var<workgroup> cellMarks: array<atomic<u32>, CELL_COUNT>;

fn wordsPerBlock() -> u32 {
    return (frame.decals + 31u) / 32u;
}

// Sets bit `mark` of each block that the decal touches or, given one block, of each of its cells. Returns
// whether there were any.
fn markTouched(volume: Volume, mark: u32, inBlock: bool, block: vec3u) -> bool {
    var touchesAny = false;
    let span = select(CELLS, vec3u(1u), inBlock);
    let first = block * CELLS;
    let count = select(BLOCKS, CELLS, inBlock);
    for (var z = 0u; z < min(count.z, frame.decalSlices / span.z); z++) {
        let depths = sharedDepths(volume, (first.z + z) * span.z, span.z);
        if (depths.x > depths.y) {
            continue;
        }
        let touched = squaresTouched(volume, depths, span.xy) - vec4i(first.xyxy);
        let last = min(touched.zw, vec2i(count.xy) - 1);
        for (var y = max(touched.y, 0); y <= last.y; y++) {
            for (var x = max(touched.x, 0); x <= last.x; x++) {
                if (!touchesSquare(volume, depths, vec2i(first.xy) + vec2i(x, y), span.xy)) {
                    continue;
                }
                touchesAny = true;
                let number = cellNumber(vec3u(u32(x), u32(y), z), count);
                if (inBlock) {
                    atomicOr(&cellMarks[number], 1u << mark);
                } else {
                    atomicOr(&blockMarks[number * wordsPerBlock() + mark / 32u], 1u << (mark % 32u));
                }
            }
        }
    }
    return touchesAny;
}

// Corners are from the view's origin, along the world's axes.
fn touchesBox(volume: Volume, low: vec3f, high: vec3f) -> bool {
    let axes = mat3x3f(frame.right, frame.up, -frame.back);
    var touches = all(low <= high);
    for (var i = 0; i < 6; i++) {
        let normal = axes * volume.planes[i].xyz;
        touches &= dot(normal, select(low, high, normal > vec3f(0.0))) + volume.planes[i].w >= 0.0;
    }
    let center = axes * (0.5 * (volume.low + volume.high));
    let extent = mat3x3f(abs(axes[0]), abs(axes[1]), abs(axes[2])) * (0.5 * (volume.high - volume.low));
    return touches && all(low <= center + extent) && all(high >= center - extent);
}

// Most decals touch a wall and little else. Finding that once spares each of their rays the top of the BVH.
fn listOccluders(decal: u32, volume: Volume) {
    let anchor = bvhAnchor();
    let rows = topLevelRows();
    var count = 0u;
    for (var node = rows.x; node < rows.y;) {
        let low = bvhRow(node);
        let high = bvhRow(node + 1u);
        let touches = touchesBox(volume, anchor + bitcast<vec3f>(low.xyz), anchor + bitcast<vec3f>(high.xyz));
        let isLeaf = high.w != BVH_NONE;
        if (touches && isLeaf) {
            if (count == DECAL_OCCLUDERS) {
                textureStore(bins, binAddress(occludersWord(decal)), vec4u(BVH_NONE));
                return;
            }
            textureStore(bins, binAddress(occludersWord(decal) + count), vec4u(node));
            count++;
        }
        node += select(low.w, BVH_NODE_ROWS, touches && !isLeaf);
    }
    if (count < DECAL_OCCLUDERS) {
        textureStore(bins, binAddress(occludersWord(decal) + count), vec4u(0u));
    }
}

@compute @workgroup_size(64)
fn markBlocks(@builtin(global_invocation_id) thread: vec3u) {
    if (thread.x == 0u) {
        atomicStore(&chunks.count, 0u);
    }
    if (thread.x >= frame.decals) {
        return;
    }
    let projector = loadProjector(thread.x);
    let volume = volumeOf(projector);
    if (projector.depth > 0.0 && markTouched(volume, thread.x, false, vec3u())) {
        listOccluders(thread.x, volume);
    }
}

const LISTERS = 64u;
var<workgroup> shares: array<u32, LISTERS>;
var<workgroup> firstChunk: u32;

// Allocates chunks for a block's decals. Chunks that do not fit are still counted: the frame is then drawn again.
fn takeChunks(block: u32, decals: u32) -> u32 {
    let count = (decals + CHUNK_DECALS - 1u) / CHUNK_DECALS;
    let first = atomicAdd(&chunks.count, count);
    atomicMax(&chunks.peak, first + count);
    textureStore(bins, binAddress(2u * block), vec4u(first));
    textureStore(bins, binAddress(2u * block + 1u), vec4u(select(0u, count, first + count <= arrayLength(&chunks.items))));
    return first;
}

@compute @workgroup_size(LISTERS)
fn listChunks(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
    let block = workgroup.x;
    let share = (wordsPerBlock() + LISTERS - 1u) / LISTERS;
    let first = lane * share;
    let end = min(first + share, wordsPerBlock());
    var sum = 0u;
    for (var i = first; i < end; i++) {
        sum += countOneBits(atomicLoad(&blockMarks[block * wordsPerBlock() + i]));
    }
    shares[lane] = sum;
    workgroupBarrier();
    var place = 0u;
    var total = 0u;
    for (var i = 0u; i < LISTERS; i++) {
        place += select(0u, shares[i], i < lane);
        total += shares[i];
    }
    if (lane == 0u) {
        firstChunk = takeChunks(block, total);
    }
    workgroupBarrier();
    for (var i = first; i < end; i++) {
        for (var word = atomicExchange(&blockMarks[block * wordsPerBlock() + i], 0u); word != 0u; word &= word - 1u) {
            let chunk = firstChunk + place / CHUNK_DECALS;
            if (chunk < arrayLength(&chunks.items)) {
                chunks.items[chunk].decals[place % CHUNK_DECALS] = 32u * i + firstTrailingBit(word);
                if (place % CHUNK_DECALS == 0u) {
                    chunks.items[chunk].block = block;
                    chunks.items[chunk].count = min(total - place, CHUNK_DECALS);
                }
            }
            place++;
        }
    }
}

// A workgroup for each chunk that there is room for.
@compute @workgroup_size(CHUNK_DECALS)
fn markCells(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(num_workgroups) workgroups: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let chunk = unfoldedIndex(workgroup, workgroups);
    let exists = chunk < min(atomicLoad(&chunks.count), arrayLength(&chunks.items));
    for (var cell = lane; exists && cell < CELL_COUNT; cell += CHUNK_DECALS) {
        atomicStore(&cellMarks[cell], 0u);
    }
    workgroupBarrier();
    if (exists && lane < chunks.items[chunk].count) {
        let decal = chunks.items[chunk].decals[lane];
        let block = vec3u(chunks.items[chunk].block) / vec3u(1u, BLOCKS.x, BLOCKS.x * BLOCKS.y) % BLOCKS;
        textureStore(bins, binAddress(chunkWord(chunk) + lane), vec4u(decal));
        markTouched(volumeOf(loadProjector(decal)), lane, true, block);
    }
    workgroupBarrier();
    for (var cell = lane; exists && cell < CELL_COUNT; cell += CHUNK_DECALS) {
        textureStore(bins, binAddress(chunkWord(chunk) + CHUNK_DECALS + cell), vec4u(atomicLoad(&cellMarks[cell])));
    }
}
