// Finds the surface under a pixel's centre from a triangle's id, with analytic gradients (Schied and Dachsbacher 2015,
// "Deferred Attribute Interpolation for Memory-Efficient Deferred Shading").

#include "material/surface.wgsl"
#include "raster/snap.wgsl"
#include "scene/vectors.wgsl"
#include "scene/objects.wgsl"

struct Barycentrics {
    value: vec3f,
    ddx: vec3f,
    ddy: vec3f,
    // Negative where the triangle winds anticlockwise in the picture.
    orientation: f32,
}

// The corner as the rasteriser saw it, measured from the pixel's centre so that small triangles keep their precision.
fn cornerFromPixel(corner: vec4f, pixel: vec2i) -> vec3f {
    if (canSnap(corner)) {
        return vec3f(vec2f(snap(corner) - pixelCenter(pixel)) * (1.0 / f32(SUBPIXELS)), 1.0) * corner.w;
    }
    return vec3f(corner.xy - (vec2f(pixel) + 0.5 - 0.5 * vec2f(view.size)) * corner.w, corner.w);
}

// Each corner's weight is proportional to the opposite edge's function: these are its two slopes and its value at the pixel.
fn edgeFunctions(screen: mat3x4f, pixel: vec2i) -> mat3x3f {
    let a = cornerFromPixel(screen[0], pixel);
    let b = cornerFromPixel(screen[1], pixel);
    let c = cornerFromPixel(screen[2], pixel);
    return transpose(mat3x3f(cross(b, c), cross(c, a), cross(a, b)));
}

fn barycentrics(screen: mat3x4f, pixel: vec2i) -> Barycentrics {
    let edges = edgeFunctions(screen, pixel);
    let sums = vec3f(1.0) * edges;
    let scale = 1.0 / select(sums.z, 1e-30, sums.z == 0.0);
    let value = edges[2] * scale;
    return Barycentrics(value, (edges[0] - value * sums.x) * scale, (edges[1] - value * sums.y) * scale, dot(edges[2], transpose(screen)[3]));
}

// A column for each corner.
fn cornerValues(triangle: Triangle, index: u32, fallback: vec4f) -> mat3x4f {
    let values = readAttributes(shapeStream(triangle.cluster.shape, index), triangle.vertices, fallback);
    if (LINES_OR_POINTS && shapeArity(triangle.cluster.shape) < 3u) {
        return alongLine(values[0], values[1], triangle.along);
    }
    return values;
}

// Gradients sum to zero, so they are taken over differences, which lose less to rounding.
fn gradient(values: mat3x4f, weights: vec3f) -> vec4f {
    return (values[1] - values[0]) * weights.y + (values[2] - values[0]) * weights.z;
}

fn cornerUvPairs(triangle: Triangle, firstSet: u32) -> mat3x4f {
    var first = mat3x4f();
    var second = mat3x4f();
    if (UV_SETS > firstSet) {
        first = cornerValues(triangle, ATTRIBUTE_UV + firstSet, vec4f(0.0));
    }
    if (UV_SETS > firstSet + 1u) {
        second = cornerValues(triangle, ATTRIBUTE_UV + firstSet + 1u, vec4f(0.0));
    }
    return mat3x4f(vec4f(first[0].xy, second[0].xy), vec4f(first[1].xy, second[1].xy), vec4f(first[2].xy, second[2].xy));
}

fn interpolateUvPair(values: mat3x4f, weights: Barycentrics) -> UvPair {
    return UvPair(values[0] + gradient(values, weights.value), gradient(values, weights.ddx), gradient(values, weights.ddy));
}

// The attributes that colour a surface, which the alpha test reads once for many pixels.
struct CornerColors {
    color: mat3x4f,
    uv01: mat3x4f,
    uv23: mat3x4f,
}

fn cornerColors(triangle: Triangle) -> CornerColors {
    return CornerColors(cornerValues(triangle, ATTRIBUTE_COLOR, vec4f(1.0)), cornerUvPairs(triangle, 0u), cornerUvPairs(triangle, 2u));
}

// A surface with nothing but those attributes.
fn coloredSurface(corners: CornerColors, weights: Barycentrics) -> Surface {
    var surface: Surface;
    // Over differences, a colour that all corners share stays exact even where the weights of a sliver do not sum to 1.
    surface.color = corners.color[0] + gradient(corners.color, weights.value);
    surface.uv01 = interpolateUvPair(corners.uv01, weights);
    surface.uv23 = interpolateUvPair(corners.uv23, weights);
    return surface;
}

fn surfaceOf(triangle: Triangle, weights: Barycentrics) -> Surface {
    let world = mat3x4f(vec4f(triangle.world[0], 0.0), vec4f(triangle.world[1], 0.0), vec4f(triangle.world[2], 0.0));
    let linear = linearPart(triangle.instance);
    let isMirrored = (triangle.instance.flags & INSTANCE_MIRRORED) != 0u;
    var surface = coloredSurface(cornerColors(triangle), weights);
    surface.position = triangle.world * weights.value;
    surface.positionDdx = gradient(world, weights.ddx).xyz;
    surface.positionDdy = gradient(world, weights.ddy).xyz;
    surface.normal = normalMatrix(linear) * (cornerValues(triangle, ATTRIBUTE_NORMAL, vec4f(0.0)) * weights.value).xyz;
    surface.tangent = worldTangent(linear, isMirrored, cornerValues(triangle, ATTRIBUTE_TANGENT, vec4f(0.0)) * weights.value);
    surface.scale = axisLengths(linear);
    surface.style = styleOf(triangle.instance, clusterTraits(triangle.cluster));
    surface.isLineOrPoint = shapeArity(triangle.cluster.shape) < 3u;
    surface.isFront = surface.isLineOrPoint || (weights.orientation < 0.0) != isMirrored;
    return surface;
}

fn surfaceAt(triangle: Triangle, pixel: vec2i) -> Surface {
    return surfaceOf(triangle, barycentrics(triangle.screen, pixel));
}
