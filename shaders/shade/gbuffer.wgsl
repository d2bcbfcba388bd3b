// Says what surface is at the centre of each pixel of a tile, for picks and AOVs. It runs once for each page, and the
// last run may clear the visibility buffer.

#include "material/table_textures.wgsl"
#include "paint/decals.wgsl"
#include "picture/srgb.wgsl"
#include "raster/store_samples.wgsl"
#include "section/cap_id.wgsl"
#include "shade/interpolate.wgsl"
#include "shade/points.wgsl"

@group(2) @binding(3) var<storage, read_write> visibility: array<vec2u>;
@group(2) @binding(4) var<storage, read_write> planes: array<u32>;
@group(2) @binding(5) var<storage, read_write> points: array<SurfacePoint>;

// Whether to give the shading normal and the albedo, in place of the plane's normal and the decal.
override SHADES: bool = false;

struct Texel {
    position: vec3f,
    instance: u32,
    normal: vec3f,
    albedoOrDecal: u32,
    point: SurfacePoint,
}

fn surfaceTexel(cluster: Cluster, id: u32, pixel: vec2i) -> Texel {
    let triangle = loadTriangle(cluster, id);
    let weights = barycentrics(triangle.screen, pixel);
    let surface = surfaceOf(triangle, weights);
    let toViewer = directionToViewer(surface.position);
    var texel = Texel(surface.position, cluster.instance + 1u, faceNormal(surface, toViewer), 0u, SurfacePoint(weights.value, id + 1u));
    if (SHADES) {
        let bsdf = paintedMaterial(loadMaterial(clusterMaterial(cluster)), surface, toViewer, false);
        texel.normal = bsdf.normal;
        texel.albedoOrDecal = pack4x8unorm(vec4f(encodeSrgb(bsdf.baseColor.rgb), 1.0));
    } else if (PAINTED) {
        texel.albedoOrDecal = paintAt(surface, toViewer).top;
    }
    return texel;
}

fn inWorld(position: vec3f) -> vec3f {
    return view.origin + (view.originRest + position);
}

fn capTexel(id: u32, depth: f32, pixel: vec2i) -> Texel {
    let albedo = select(0u, pack4x8unorm(vec4f(encodeSrgb(frame.capColor), 1.0)), SHADES);
    let position = positionAt(samplePlace(pixel, 0u), depth);
    return Texel(position, capInstance(id) + 1u, capNormal(id), albedo, SurfacePoint(inWorld(position), FIXED_POINT));
}

// Both return where the next plane starts.
fn storeWord(plane: u32, start: u32, index: u32, word: u32) -> u32 {
    if ((batch.planes & plane) == 0u) {
        return start;
    }
    planes[start + index] = word;
    return start + batch.planePixels;
}

fn storeVector(plane: u32, start: u32, index: u32, vector: vec3f) -> u32 {
    if ((batch.planes & plane) == 0u) {
        return start;
    }
    planes[start + 3u * index] = bitcast<u32>(vector.x);
    planes[start + 3u * index + 1u] = bitcast<u32>(vector.y);
    planes[start + 3u * index + 2u] = bitcast<u32>(vector.z);
    return start + 3u * batch.planePixels;
}

fn storeTexel(pixel: vec2i, texel: Texel) {
    let index = pixelIndex(pixel);
    let isFound = texel.instance != 0u;
    let position = select(texel.position, inWorld(texel.position), isFound && (batch.planes & RELATIVE_POSITIONS) == 0u);
    var next = storeWord(PLANE_DEPTH, 0u, index, select(0u, bitcast<u32>(-dot(texel.position, frame.back)), isFound));
    next = storeVector(PLANE_NORMAL, next, index, texel.normal);
    next = storeWord(PLANE_ALBEDO, next, index, texel.albedoOrDecal);
    next = storeWord(PLANE_INSTANCE, next, index, texel.instance);
    next = storeVector(PLANE_POSITION, next, index, position);
    next = storeVector(PLANE_CAMERA_NORMAL, next, index, texel.normal * mat3x3f(frame.right, frame.up, frame.back));
    if ((batch.planes & KEEPS_POINTS) != 0u) {
        points[pointIndex(pixel, viewIndex)] = texel.point;
    }
}

@compute @workgroup_size(8, 8)
fn writeGBuffer(@builtin(global_invocation_id) thread: vec3u) {
    selectView(thread.z);
    if (any(vec2i(thread.xy) >= view.tileSize)) {
        return;
    }
    let pixel = view.tileOrigin + vec2i(thread.xy);
    let found = visibility[pixelIndex(pixel)];
    var texel = Texel();
    if (found.y != 0u && isCap(found.x)) {
        texel = capTexel(found.x, bitcast<f32>(found.y), pixel);
    } else if (found.y != 0u && isInBatch(clusterOf(found.x))) {
        texel = surfaceTexel(clusterOf(found.x), found.x, pixel);
    }
    if (found.y == 0u || texel.instance != 0u) {
        storeTexel(pixel, texel);
    }
    if (batch.step == STEP_FINISH) {
        clearPixel(pixel, loadComputedSamples(pixel));
    }
}
