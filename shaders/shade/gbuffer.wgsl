// Says what surface is at the centre of each pixel of a tile, for picks and AOVs. It runs once for each page, and the
// last run clears the visibility buffer.

#include "material/table_textures.wgsl"
#include "paint/decals.wgsl"
#include "picture/srgb.wgsl"
#include "raster/store_samples.wgsl"
#include "section/cap_id.wgsl"
#include "shade/interpolate.wgsl"

@group(2) @binding(3) var<storage, read_write> visibility: array<vec2u>;
@group(2) @binding(4) var<storage, read_write> points: array<GBufferTexel>;

// Whether to give the shading normal and the albedo, in place of the plane's normal and the decal.
override SHADES: bool = false;

fn surfaceTexel(cluster: Cluster, id: u32, pixel: vec2i) -> GBufferTexel {
    let surface = surfaceAt(loadTriangle(cluster, id), pixel);
    let toViewer = directionToViewer(surface.position);
    var point = GBufferTexel(surface.position, cluster.instance + 1u, faceNormal(surface, toViewer), 0u);
    if (SHADES) {
        let bsdf = paintedMaterial(loadMaterial(clusterMaterial(cluster)), surface, toViewer, false);
        point.normal = bsdf.normal;
        point.albedoOrDecal = pack4x8unorm(vec4f(encodeSrgb(bsdf.baseColor.rgb), 1.0));
    } else if (PAINTED) {
        point.albedoOrDecal = paintAt(surface, toViewer).top;
    }
    return point;
}

fn capTexel(id: u32, depth: f32, pixel: vec2i) -> GBufferTexel {
    let albedo = select(0u, pack4x8unorm(vec4f(encodeSrgb(frame.capColor), 1.0)), SHADES);
    return GBufferTexel(positionAt(samplePlace(pixel, 0u), depth), capInstance(id) + 1u, capNormal(id), albedo);
}

@compute @workgroup_size(8, 8)
fn writeGBuffer(@builtin(global_invocation_id) thread: vec3u) {
    if (any(vec2i(thread.xy) >= view.tileSize)) {
        return;
    }
    let pixel = view.tileOrigin + vec2i(thread.xy);
    let index = pixelIndex(pixel);
    let found = visibility[index];
    if (found.y == 0u) {
        points[index] = GBufferTexel();
    } else if (isCap(found.x)) {
        points[index] = capTexel(found.x, bitcast<f32>(found.y), pixel);
    } else if (isInBatch(clusterOf(found.x))) {
        points[index] = surfaceTexel(clusterOf(found.x), found.x, pixel);
    }
    if (batch.step == STEP_FINISH) {
        clearPixel(pixel, loadComputedSamples(pixel));
    }
}
