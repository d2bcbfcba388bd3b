// Shades what the rasterisers found: the visibility buffer's samples, and the blended fragments.

#include "material/table_textures.wgsl"
#include "picture/finish.wgsl"
#include "section/cap_id.wgsl"
#include "shade/interpolate.wgsl"
#include "shade/shaded.wgsl"
#include "shade/surface.wgsl"

@group(2) @binding(3) var<storage, read_write> visibility: array<vec2u>;
@group(2) @binding(4) var<storage, read_write> fragments: array<u32>;
@group(2) @binding(5) var picture: texture_storage_2d<rgba8unorm, write>;
@group(2) @binding(6) var radianceOut: texture_storage_2d<rgba16float, write>;

fn shadeTriangle(cluster: Cluster, id: u32, pixel: vec2i, isBlended: bool) -> vec4f {
    return shadeSurface(loadMaterial(clusterMaterial(cluster)), surfaceAt(loadTriangle(cluster, id), pixel), pixel, isBlended);
}

const NO_JOB = 4u * BIN_PIXELS;

// A job is a triangle's id and a pixel of the bin. Shading replaces it with the colour, or with zeros if the triangle is
// in another batch. The last entry stays zero.
var<workgroup> jobs: array<vec2u, NO_JOB + 1u>;
var<workgroup> jobCount: atomic<u32>;
var<workgroup> binIsOccupied: bool;

// Lists each distinct triangle that awaits shading in a pixel, and returns each sample's job.
fn listJobs(samples: Samples, lane: u32) -> vec4u {
    var sampleJobs = vec4u(NO_JOB);
    var waiting = (samples.high != vec4u(0u)) & (samples.high < vec4u(SHADED)) & (samples.low < vec4u(CAP_ID));
    while (any(waiting)) {
        let id = latestId(samples, waiting);
        let same = waiting & (samples.low == vec4u(id));
        let job = atomicAdd(&jobCount, 1u);
        jobs[job] = vec2u(id, lane);
        sampleJobs = select(sampleJobs, vec4u(job), same);
        waiting &= !same;
    }
    return sampleJobs;
}

fn runJob(job: vec2u, binOrigin: vec2i) -> vec2u {
    let cluster = clusterOf(job.x);
    if (!isInBatch(cluster)) {
        return vec2u();
    }
    let pixel = binOrigin + vec2i(vec2u(job.y % BIN_SIDE, job.y / BIN_SIDE));
    return packColor(shadeTriangle(cluster, job.x, pixel, false)) | vec2u(0u, SHADED);
}

fn computedSamples(pixel: vec2i, isComputed: bool) -> Samples {
    if (isComputed) {
        return loadComputedSamples(pixel);
    }
    return Samples();
}

// Shades each distinct triangle of a pixel once. A pixel has up to four, so the bin's threads share them out evenly;
// otherwise all would wait for the busiest pixel. The last batch finishes the pixel and clears it for the next view.
@compute @workgroup_size(BIN_SIDE, BIN_SIDE)
fn shadePixels(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_id) thread: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    selectView(workgroup.z);
    let corner = view.tileOrigin + vec2i(BIN_SIDE * (workgroup.xy + vec2u(0u, batch.first)));
    if (lane == 0u) {
        atomicStore(&jobCount, 0u);
        jobs[NO_JOB] = vec2u();
        binIsOccupied = isOccupied(corner);
    }
    let pixel = corner + vec2i(thread.xy);
    let isInside = all(pixel < view.tileOrigin + view.tileSize);
    var own = vec4u(NO_JOB);
    workgroupBarrier();
    let isComputed = binIsOccupied;
    if (isInside) {
        own = listJobs(withTargets(pixel, computedSamples(pixel, isComputed)), lane);
    }
    workgroupBarrier();
    let count = atomicLoad(&jobCount);
    for (var job = lane; job < count; job += BIN_PIXELS) {
        jobs[job] = runJob(jobs[job], corner);
    }
    workgroupBarrier();
    if (!isInside) {
        return;
    }
    let low = vec4u(jobs[own.x].x, jobs[own.y].x, jobs[own.z].x, jobs[own.w].x);
    let high = vec4u(jobs[own.x].y, jobs[own.y].y, jobs[own.z].y, jobs[own.w].y);
    let isShaded = high != vec4u(0u);
    // Reading them again costs less than the registers that would keep them.
    let before = computedSamples(pixel, isComputed);
    let samples = Samples(select(before.low, low, isShaded), select(before.high, high, isShaded));
    if (batch.step == STEP_KEEP) {
        storeSamples(pixel, samples, isShaded);
        setOccupied(pixel, isComputed || count > 0u);
        return;
    }
    if (isComputed) {
        clearPixel(pixel, before);
    }
    finishPixel(pixel, sampleColors(samples));
}

// The CPU does not know how many fragments there are, so each thread takes as many as it must.
@compute @workgroup_size(64)
fn shadeFragments(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) workgroups: vec3u) {
    let count = min(fragments[LIST_COUNT], view.fragmentCapacity);
    for (var fragment = thread.x + 1u; fragment <= count; fragment += workgroups.x * 64u) {
        let at = fragmentAddress(fragment);
        let id = fragments[at + FRAGMENT_ID];
        let cluster = clusterOf(id);
        if (isInBatch(cluster)) {
            let place = fragments[at + FRAGMENT_PAYLOAD];
            let pixel = vec2i(vec2u(place & 0xffffu, place >> 16u));
            selectView(fragments[at + FRAGMENT_PAYLOAD + 1u]);
            let color = packColor(shadeTriangle(cluster, id, pixel, true));
            fragments[at + FRAGMENT_PAYLOAD] = color.x;
            fragments[at + FRAGMENT_PAYLOAD + 1u] = color.y;
        }
    }
}
