// Turns windings into caps in the visibility buffer, and clears them. Whatever else the section keeps lies behind a cap.

#include "raster/visibility.wgsl"
#include "scene/section.wgsl"
#include "section/cap_id.wgsl"
#include "section/entry.wgsl"

@group(2) @binding(0) var<storage, read_write> visibility: array<vec2u>;
@group(2) @binding(1) var<storage, read_write> windings: array<u32>;

// Returns whether there is one.
fn placeCap(pixel: vec2i, sampleNumber: u32, count: u32, instanceSum: u32) -> bool {
    let place = samplePlace(pixel, sampleNumber);
    let entry = sectionEntry(place);
    let depth = entry.depth;
    if (depth > 0.0 && depth <= 1.0 && planesCutting(view.section & ~view.sectionEntries, positionAt(place, depth)) == 0u) {
        let id = CAP_ID | (entry.plane << CAP_PLANE_SHIFT) | select(0u, CAP_SHARED, count > 1u) | (instanceSum / count);
        // A face of the hardware rasteriser's that lies in the plane may be nearer by rounding.
        visibility[sampleIndex(pixel, sampleNumber)] = vec2u(id, bitcast<u32>(max(depth, targetDepth(pixel, sampleNumber))));
        return true;
    }
    return false;
}

// Returns whether the pixel has any.
fn placeCapsAt(pixel: vec2i) -> bool {
    var isCapped = false;
    for (var i = 0u; i < SAMPLES; i++) {
        let index = sampleIndex(pixel, i);
        let winding = windings[index];
        if (winding != 0u) {
            windings[index] = 0u;
            let count = extractBits(i32(winding), 0u, WINDING_COUNT_BITS);
            if (count > 0) {
                isCapped |= placeCap(pixel, i, u32(count), winding >> WINDING_COUNT_BITS);
            }
        }
    }
    return isCapped;
}

var<workgroup> cappedPixels: atomic<u32>;

@compute @workgroup_size(BIN_SIDE, BIN_SIDE)
fn placeCaps(@builtin(global_invocation_id) thread: vec3u, @builtin(local_invocation_index) lane: u32) {
    let pixel = view.tileOrigin + vec2i(thread.xy);
    if (lane == 0u) {
        atomicStore(&cappedPixels, 0u);
    }
    workgroupBarrier();
    if (all(vec2i(thread.xy) < view.tileSize) && placeCapsAt(pixel) && atomicAdd(&cappedPixels, 1u) == 0u) {
        visibility[occupancyIndex(pixel)] = vec2u(1u, 0u);
    }
}
