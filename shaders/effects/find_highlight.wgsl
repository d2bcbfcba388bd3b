// Compares the depths of the highlighted nodes with those of all opaque surfaces, and clears them. It leaves two bytes for
// each pixel: the share of it that those nodes cover, and the share where they can be seen.

#include "raster/visibility.wgsl"
#include "section/cap_id.wgsl"

@group(2) @binding(0) var<storage, read> instances: array<Instance>;
@group(2) @binding(1) var<storage, read> visibility: array<vec2u>;
@group(2) @binding(2) var<storage, read_write> highlighted: array<vec2u>;
@group(2) @binding(3) var<storage, read_write> highlightShares: array<u32>;

fn sharesOfSample(pixel: vec2i, sampleNumber: u32) -> vec2f {
    let index = sampleIndex(pixel, sampleNumber);
    let depth = bitcast<f32>(highlighted[index].y);
    let opaque = loadSample(pixel, sampleNumber);
    if (depth > 0.0) {
        highlighted[index] = vec2u();
    }
    if (isCap(opaque.x) && (opaque.x & CAP_SHARED) == 0u && (instances[capInstance(opaque.x)].flags & INSTANCE_HIGHLIGHTED) != 0u) {
        return vec2f(1.0);
    }
    // The two rasterisers round the same depth differently.
    let tolerance = select(COPLANAR_TOLERANCE, WIDEST_TIE, targetDepth(pixel, sampleNumber) > 0.0);
    return select(vec2f(0.0), vec2f(1.0, f32(depth * (1.0 + tolerance) >= bitcast<f32>(opaque.y))), depth > 0.0);
}

@compute @workgroup_size(8, 8)
fn findHighlight(@builtin(global_invocation_id) thread: vec3u) {
    if (any(vec2i(thread.xy) >= view.tileSize)) {
        return;
    }
    let pixel = view.tileOrigin + vec2i(thread.xy);
    var shares = vec2f();
    for (var i = 0u; i < SAMPLES; i++) {
        shares += sharesOfSample(pixel, i);
    }
    highlightShares[pixelIndex(pixel)] = pack4x8unorm(vec4f(shares / f32(SAMPLES), 0.0, 0.0));
}
