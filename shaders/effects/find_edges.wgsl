// Finds how much edge runs through each quarter of a pixel. The four samples of all pixels form one slightly twisted grid.
// An edge passes between two neighbours that do not lie on one smooth surface, and marching squares gives its length in each
// cell. Lengths, unlike counts of samples, depend little on the direction of a line or on its place within the pixel.

#include "effects/normals.wgsl"
#include "effects/surfaces.wgsl"
#include "effects/lines.wgsl"

@group(2) @binding(0) var<storage, read> clusters: array<Cluster>;
@group(2) @binding(1) var<storage, read> visibility: array<vec2u>;
@group(2) @binding(2) var<storage, read> normals: array<vec2u>;
@group(2) @binding(3) var<storage, read_write> edgeLengths: array<u32>;

const BACKGROUND = 0xffffffffu;

struct Probe {
    // From the centre of the pixel at hand.
    place: vec2f,
    id: u32,
    // Its instance, its cap or the background.
    part: u32,
    position: vec3f,
    pixelWidth: f32,
    normals: Normals,
}

fn idAt(pixel: vec2i, sampleNumber: u32) -> u32 {
    let found = loadSample(pixel, sampleNumber);
    return select(found.x, BACKGROUND, found.y == 0u);
}

// `step` leads to its pixel from the one at hand, unless the tile ends first.
fn probe(pixel: vec2i, step: vec2f, sampleNumber: u32, id: u32) -> Probe {
    var found = Probe(step + sampleOffset(sampleNumber), id, id, vec3f(), 0.0, Normals());
    if (!isCap(id)) {
        found.part = clusters[id / CLUSTER_TRIANGLES].instance;
        found.position = positionAt(samplePlace(pixel, sampleNumber), sampleDepth(pixel, sampleNumber));
        found.pixelWidth = pixelWidthAt(found.position);
        found.normals = unpackNormals(normals[sampleIndex(pixel, sampleNumber)]);
    }
    return found;
}

// The normals differ by more than the crease angle and what a smooth surface of their curvature would turn.
fn isCrease(a: Probe, b: Probe) -> bool {
    let pixels = distance(a.position, b.position) / a.pixelWidth;
    let allowed = view.creaseAngle + 1.5 * min(a.normals.curvature, b.normals.curvature) * pixels;
    return (allowed < 3.14) & (dot(a.normals.shading, b.normals.shading) < cos(allowed));
}

// On an unbroken surface, however steeply it is seen, each point is below the other's plane or each is above it.
// Across a step, one is above and the other below.
fn isStep(a: Probe, b: Probe) -> bool {
    let offset = b.position - a.position;
    let heights = vec2f(dot(offset, a.normals.face), dot(offset, b.normals.face));
    let bend = distance(a.normals.face, b.normals.face);
    let least = (0.1 + 0.25 * bend) * a.pixelWidth + 2e-3 * length(offset) + roundingAt(a.position);
    return max(min(heights.x, heights.y), -max(heights.x, heights.y)) > least;
}

// Their midpoint and 1 if an edge passes between them, and otherwise zeros. Lines and points have no edges.
fn crossing(a: Probe, b: Probe) -> vec3f {
    let mayDiffer = (a.id != b.id) & !a.normals.isLineOrPoint & !b.normals.isLineOrPoint;
    let isEdge = mayDiffer & (((view.effects & EFFECT_WIREFRAME) != 0u) | (a.part != b.part) | isCrease(a, b) | isStep(a, b));
    return select(vec3f(), vec3f(0.5 * (a.place + b.place), 1.0), isEdge);
}

// Joins each crossing of a cell's sides to their mean.
fn lengthInCell(a: vec3f, b: vec3f, c: vec3f, d: vec3f) -> f32 {
    let sum = a + b + c + d;
    let mean = sum.xy / max(sum.z, 1.0);
    return a.z * distance(a.xy, mean) + b.z * distance(b.xy, mean) + c.z * distance(c.xy, mean) + d.z * distance(d.xy, mean);
}

fn lengthsAt(pixel: vec2i) -> vec4f {
    let right = clampToTile(pixel + vec2i(1, 0));
    let below = clampToTile(pixel + vec2i(0, 1));
    let across = vec2i(right.x, below.y);
    let top = vec3u(idAt(pixel, 0u), idAt(pixel, 1u), idAt(right, 0u));
    let middle = vec3u(idAt(pixel, 2u), idAt(pixel, 3u), idAt(right, 2u));
    let bottom = vec3u(idAt(below, 0u), idAt(below, 1u), idAt(across, 0u));
    if (all((top == top.xxx) & (middle == top.xxx) & (bottom == top.xxx))) {
        return vec4f();
    }
    // The grid's nine samples, row by row.
    let a = probe(pixel, vec2f(0.0), 0u, top.x);
    let b = probe(pixel, vec2f(0.0), 1u, top.y);
    let c = probe(right, vec2f(1.0, 0.0), 0u, top.z);
    let d = probe(pixel, vec2f(0.0), 2u, middle.x);
    let e = probe(pixel, vec2f(0.0), 3u, middle.y);
    let f = probe(right, vec2f(1.0, 0.0), 2u, middle.z);
    let be = crossing(b, e);
    let de = crossing(d, e);
    let ef = crossing(e, f);
    let upper = vec2f(lengthInCell(crossing(a, b), crossing(a, d), be, de), lengthInCell(crossing(b, c), crossing(c, f), be, ef));
    let g = probe(below, vec2f(0.0, 1.0), 0u, bottom.x);
    let h = probe(below, vec2f(0.0, 1.0), 1u, bottom.y);
    let i = probe(across, vec2f(1.0), 0u, bottom.z);
    let eh = crossing(e, h);
    return vec4f(upper, lengthInCell(crossing(g, h), crossing(d, g), eh, de), lengthInCell(crossing(h, i), crossing(f, i), eh, ef));
}

@compute @workgroup_size(8, 8)
fn findEdges(@builtin(global_invocation_id) thread: vec3u) {
    selectView(thread.z);
    if (any(vec2i(thread.xy) >= view.tileSize)) {
        return;
    }
    let pixel = view.tileOrigin + vec2i(thread.xy);
    edgeLengths[pixelIndex(pixel)] = pack4x8unorm(lengthsAt(pixel) / LONGEST_IN_CELL);
}
