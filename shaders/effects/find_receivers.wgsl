// Finds the surface at each texel of the grid for ambient occlusion. It runs once for each page.

#include "effects/faces.wgsl"
#include "effects/occlusion_grid.wgsl"
#include "raster/visibility.wgsl"
#include "section/cap_id.wgsl"

@group(2) @binding(3) var<storage, read> visibility: array<vec2u>;
@group(2) @binding(4) var<storage, read_write> receivers: array<Receiver>;
// The search reads these alone, so they lie close together.
@group(2) @binding(5) var<storage, read_write> texelDepths: array<f32>;

@compute @workgroup_size(8, 8)
fn findReceivers(@builtin(global_invocation_id) thread: vec3u) {
    selectView(thread.z);
    let texel = firstTexel() + vec2i(thread.xy);
    if (any(texel > lastTexel())) {
        return;
    }
    let index = texelIndex(texel);
    let found = loadSample(pixelOf(texel), 0u);
    let depth = bitcast<f32>(found.y);
    texelDepths[index] = depth;
    if (found.y == 0u) {
        receivers[index] = Receiver(vec3f(), 1.0, vec3f(), 1.0);
    } else if (isCap(found.x) || isInBatch(clusterOf(found.x))) {
        var normal: vec3f;
        if (isCap(found.x)) {
            normal = capNormal(found.x);
        } else {
            normal = visibleFace(loadTriangle(clusterOf(found.x), found.x));
        }
        receivers[index] = Receiver(positionAt(samplePlace(pixelOf(texel), 0u), depth), 1.0, normal, 1.0);
    }
}
