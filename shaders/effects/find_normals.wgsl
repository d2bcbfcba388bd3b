// Finds the normals at each sample of the visibility buffer. It runs once for each page.

#include "effects/faces.wgsl"
#include "effects/normals.wgsl"
#include "effects/surfaces.wgsl"
#include "raster/visibility.wgsl"
#include "shade/interpolate.wgsl"

@group(2) @binding(3) var<storage, read> visibility: array<vec2u>;
@group(2) @binding(4) var<storage, read_write> normals: array<vec2u>;

fn squaredSides(corners: mat3x3f) -> vec3f {
    let sides = corners - mat3x3f(corners[1], corners[2], corners[0]);
    return vec3f(dot(sides[0], sides[0]), dot(sides[1], sides[1]), dot(sides[2], sides[2]));
}

// The most that the normal turns along any side, for each unit of its length.
fn curvatureOf(corners: mat3x3f, unit: mat3x3f) -> f32 {
    let rates = squaredSides(unit) / max(squaredSides(corners), vec3f(1e-30));
    return sqrt(max(rates.x, max(rates.y, rates.z)));
}

// `samples` has a bit for each that shows the triangle.
fn describeTriangle(triangle: Triangle, pixel: vec2i, samples: u32) {
    let world = triangle.world;
    let weights = barycentrics(triangle.screen, pixel);
    let isLineOrPoint = shapeArity(triangle.cluster.shape) < 3u;
    let face = visibleFace(triangle);

    let local = cornerValues(triangle, ATTRIBUTE_NORMAL, vec4f(0.0));
    let turned = normalMatrix(linearPart(triangle.instance)) * mat3x3f(local[0].xyz, local[1].xyz, local[2].xyz);
    let unit = mat3x3f(safeNormalize(turned[0]), safeNormalize(turned[1]), safeNormalize(turned[2]));
    let isFront = (dot(planeNormal(world), towardsViewer(world[0])) >= 0.0) != ((triangle.instance.flags & INSTANCE_MIRRORED) != 0u);
    let inside = saturate(weights.value);
    let pixelWidth = pixelWidthAt(world * (inside / (inside.x + inside.y + inside.z)));
    let packed = packFace(face, curvatureOf(world, unit) * pixelWidth, isLineOrPoint);
    for (var rest = samples; rest != 0u; rest &= rest - 1u) {
        let i = firstTrailingBit(rest);
        let here = saturate(weights.value + mat2x3f(weights.ddx, weights.ddy) * sampleOffset(i));
        let normal = unit * here;
        let shading = select(face, select(-normal, normal, isFront), dot(normal, normal) > 1e-6);
        normals[sampleIndex(pixel, i)] = packed | packShading(shading);
    }
}

@compute @workgroup_size(8, 8)
fn findNormals(@builtin(global_invocation_id) thread: vec3u) {
    selectView(thread.z);
    if (any(vec2i(thread.xy) >= view.tileSize)) {
        return;
    }
    let pixel = view.tileOrigin + vec2i(thread.xy);
    let samples = loadSamples(pixel);
    var waiting = samples.high != vec4u(0u);
    while (any(waiting)) {
        let id = latestId(samples, waiting);
        let same = waiting & (samples.low == vec4u(id));
        waiting &= !same;
        let bits = dot(vec4u(same), SAMPLE_BITS);
        if (isCap(id)) {
            for (var rest = bits; rest != 0u; rest &= rest - 1u) {
                normals[sampleIndex(pixel, firstTrailingBit(rest))] = packFace(capNormal(id), 0.0, false);
            }
        } else if (isInBatch(clusterOf(id))) {
            describeTriangle(loadTriangle(clusterOf(id), id), pixel, bits);
        }
    }
}
