// Reads geometry where it lies in `page`, an array of words that the module declares.

#include "scene/options.wgsl"
#include "shared/scene.wgsl"

struct Stream {
    offset: u32,
    stride: u32,
    component: u32,
    components: u32,
}

struct Box {
    center: vec3f,
    extent: vec3f,
}

fn pageVec3(at: u32) -> vec3f {
    return bitcast<vec3f>(vec3u(page[at], page[at + 1u], page[at + 2u]));
}

fn pageBox(at: u32) -> Box {
    return Box(pageVec3(at), pageVec3(at + 3u));
}

// The stream at `index` in a list of them.
fn pageStream(list: u32, index: u32) -> Stream {
    let at = list + index * STREAM_WORDS;
    let format = page[at + 1u];
    return Stream(page[at], format & 255u, (format >> 8u) & 255u, format >> 16u);
}

fn shapeStream(shape: u32, index: u32) -> Stream {
    return pageStream(shape + SHAPE_STREAMS, index);
}

fn pageVec4(at: u32) -> vec4f {
    return vec4f(pageVec3(at), bitcast<f32>(page[at + 3u]));
}

// The elements of three vertices, a column for each. They share every branch, so their loads are in flight together.
// Components that the stream lacks hold anything. Those that the caller ignores are not fetched.
fn readElements(stream: Stream, vertices: vec3u) -> mat3x4f {
    let at = stream.offset + vertices * stream.stride;
    if (stream.component == COMPONENT_FLOAT32) {
        return mat3x4f(pageVec4(at.x), pageVec4(at.y), pageVec4(at.z));
    }
    let low = vec3u(page[at.x], page[at.y], page[at.z]);
    let high = vec3u(page[at.x + 1u], page[at.y + 1u], page[at.z + 1u]);
    let kind = stream.component;
    return mat3x4f(unpackElement(kind, low.x, high.x), unpackElement(kind, low.y, high.y), unpackElement(kind, low.z, high.z));
}

// One path for all four normalised types keeps the code short, and so quick to compile.
fn unpackElement(component: u32, low: u32, high: u32) -> vec4f {
    let isWide = component >= COMPONENT_UNORM16;
    let isSigned = component == COMPONENT_SNORM8 || component == COMPONENT_SNORM16;
    // Each component goes to the top of a word, and comes down again with or without its sign.
    let top = select(vec4u(low) << vec4u(24u, 16u, 8u, 0u), vec4u(low << 16u, low, high << 16u, high), isWide);
    let largest = select(0xffu, 0xffffu, isWide);
    let whole = (bitcast<vec4i>(top) >> vec4u(select(24u, 16u, isWide))) & vec4i(select(i32(largest), -1, isSigned));
    return max(vec4f(whole) / f32(largest >> u32(isSigned)), vec4f(-1.0));
}

// Components that the stream lacks come from `fallback`.
fn readAttributes(stream: Stream, vertices: vec3u, fallback: vec4f) -> mat3x4f {
    if (stream.components == 0u) {
        return mat3x4f(fallback, fallback, fallback);
    }
    let values = readElements(stream, vertices);
    let isThere = vec4u(0u, 1u, 2u, 3u) < vec4u(stream.components);
    return mat3x4f(select(fallback, values[0], isThere), select(fallback, values[1], isThere), select(fallback, values[2], isThere));
}

fn readElement(stream: Stream, vertex: u32) -> vec4f {
    return readElements(stream, vec3u(vertex))[0];
}

fn readAttribute(stream: Stream, vertex: u32, fallback: vec4f) -> vec4f {
    return readAttributes(stream, vec3u(vertex), fallback)[0];
}

// 3 for triangles, 2 for lines and 1 for points.
fn shapeArity(shape: u32) -> u32 {
    return select(3u, page[shape + SHAPE_LAYOUT] & 255u, LINES_OR_POINTS);
}

// The vertices at a triangle's corners. A line from a to b is the triangles (a, b, b) and (a, b, a).
fn triangleVertices(shape: u32, triangle: u32) -> vec3u {
    let arity = shapeArity(shape);
    var places = triangle * 3u + vec3u(0u, 1u, 2u);
    if (LINES_OR_POINTS && arity < 3u) {
        places = (triangle / 2u) * arity + vec3u(0u, 1u, 1u - (triangle & 1u)) * (arity - 1u);
    }
    let indexSize = page[shape + SHAPE_LAYOUT] >> 8u;
    if (indexSize == 0u) {
        return places;
    }
    let at = page[shape + SHAPE_INDICES] + places;
    if (indexSize == 4u) {
        return vec3u(page[at.x], page[at.y], page[at.z]);
    }
    let words = vec3u(page[at.x / 2u], page[at.y / 2u], page[at.z / 2u]);
    return (words >> ((at & vec3u(1u)) * 16u)) & vec3u(0xffffu);
}
