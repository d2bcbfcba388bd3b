// Shades what the compute rasteriser found: the visibility buffer's samples, and the blended fragments.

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

// Shades each distinct triangle of a pixel once. The last batch finishes the pixel and clears it for the next view.
@compute @workgroup_size(8, 8)
fn shadePixels(@builtin(global_invocation_id) thread: vec3u) {
    if (any(vec2i(thread.xy) >= view.tileSize)) {
        return;
    }
    let pixel = view.tileOrigin + vec2i(thread.xy);
    var samples = loadSamples(pixel);
    let before = samples.high;
    var waiting = (samples.high != vec4u(0u)) & (samples.high < vec4u(SHADED)) & (samples.low < vec4u(CAP_ID));
    while (any(waiting)) {
        let id = latestId(samples, waiting);
        let same = waiting & (samples.low == vec4u(id));
        waiting &= !same;
        let cluster = clusterOf(id);
        if (isInBatch(cluster)) {
            let color = packColor(shadeTriangle(cluster, id, pixel, false));
            samples = Samples(select(samples.low, vec4u(color.x), same), select(samples.high, vec4u(color.y | SHADED), same));
        }
    }
    if (batch.step == STEP_KEEP) {
        storeSamples(pixel, samples, samples.high != before);
        return;
    }
    storeSamples(pixel, Samples(), before != vec4u(0u));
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
            let pixel = vec2i(vec2u(fragments[at + FRAGMENT_PAYLOAD], fragments[at + FRAGMENT_PAYLOAD + 1u]));
            let color = packColor(shadeTriangle(cluster, id, pixel, true));
            fragments[at + FRAGMENT_PAYLOAD] = color.x;
            fragments[at + FRAGMENT_PAYLOAD + 1u] = color.y;
        }
    }
}
