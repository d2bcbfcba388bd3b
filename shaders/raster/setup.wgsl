// Turns a triangle into three edges, a depth plane and a rectangle of pixels.
//
// Coverage is decided in integers, with the top-left rule (Pineda 1988; Vulkan 1.3, "Basic Polygon Rasterization"), so
// triangles that share an edge share no sample and miss none. A triangle that crosses the near plane or leaves the
// guard band is not clipped. Its edges come from its homogeneous corners (Olano and Greer 1997), and each sample's depth
// is tested against the clip planes.

#include "raster/coplanar.wgsl"
#include "raster/snap.wgsl"
#include "scene/objects.wgsl"

// A point p is inside where dot(normal, p - anchor) >= 0, in subpixels. Components of `normal` are at most 2^22.
struct Edge {
    normal: vec2i,
    anchor: vec2i,
}

// In pixels. Both corners are included.
struct Rect {
    low: vec2i,
    high: vec2i,
}

struct Setup {
    id: u32,
    edges: array<Edge, 3>,
    // Depth at `depthOrigin`, in pixels from the picture's centre, and its slope.
    depth: f32,
    depthOrigin: vec2f,
    depthSlope: vec2f,
    // Whether some of it may lie beyond the near or the far plane.
    isClipped: bool,
    // Empty if there is nothing to draw.
    rect: Rect,
    // The longer side of its bounding rectangle, in subpixels, whatever the tile. UNSNAPPED for one that is not snapped.
    length: i32,
    isFront: bool,
    // The section planes that cut away a part of it.
    sectionPlanes: u32,
    // See raster/coplanar.wgsl.
    tolerance: f32,
    isLineOrPoint: bool,
}

const UNSNAPPED = 1 << 30;

fn isEmpty(rect: Rect) -> bool {
    return any(rect.high < rect.low);
}

// The part of `rect` in the square that starts at `corner`.
fn partInSquare(rect: Rect, corner: vec2i, side: u32) -> Rect {
    return Rect(max(rect.low, corner), min(rect.high, corner + i32(side - 1u)));
}

fn nothingToDraw() -> Setup {
    var setup: Setup;
    setup.rect.high = vec2i(-1);
    return setup;
}

// The tile's pixels that have a sample between two corners, which are in subpixels.
fn pixelsBetween(low: vec2i, high: vec2i) -> Rect {
    let reach = sampleOffsetsX().y;
    let first = (low - SUBPIXELS / 2 - reach + (SUBPIXELS - 1)) >> vec2u(8u);
    let last = (high - SUBPIXELS / 2 + reach) >> vec2u(8u);
    return Rect(max(first, view.tileOrigin), min(last, view.tileOrigin + view.tileSize - 1));
}

const WIDE_LIMIT = 1073741824.0;

// A dot product of up to 46 bits. Integers wrap, so they are exact whenever the estimate shows that the result is small.
fn wideDot(a: vec2i, b: vec2i) -> f32 {
    let estimate = dot(vec2f(a), vec2f(b));
    return select(estimate, f32(dot(a, b)), abs(estimate) < WIDE_LIMIT);
}

// The same, exact up to 2^30 and clamped beyond.
fn clampedDot(a: vec2i, b: vec2i) -> i32 {
    let estimate = dot(vec2f(a), vec2f(b));
    return select(select(-(1 << 30), 1 << 30, estimate > 0.0), dot(a, b), abs(estimate) < WIDE_LIMIT);
}

// With y down, a triangle that winds anticlockwise in the picture has a negative area.
fn isFrontFacing(triangle: Triangle, signedArea: f32) -> bool {
    return (signedArea < 0.0) != ((triangle.instance.flags & INSTANCE_MIRRORED) != 0u);
}

fn isCulled(triangle: Triangle, signedArea: f32) -> bool {
    let showsBack = WINDS || view.cullsBackFaces == 0u || (clusterTraits(triangle.cluster) & TRAIT_DOUBLE_SIDED) != 0u;
    return !(abs(signedArea) > 0.0) || !(showsBack || isFrontFacing(triangle, signedArea));
}

fn snappedEdge(p: vec2i, q: vec2i, orientation: i32) -> Edge {
    return Edge(vec2i(p.y - q.y, q.x - p.x) * orientation, p);
}

fn isSnappable(triangle: Triangle) -> bool {
    return canSnap(triangle.screen[0]) && canSnap(triangle.screen[1]) && canSnap(triangle.screen[2]);
}

fn setUpSnapped(triangle: Triangle) -> Setup {
    let a = snap(triangle.screen[0]);
    let b = snap(triangle.screen[1]);
    let c = snap(triangle.screen[2]);
    let ab = b - a;
    let ac = c - a;
    let area = wideDot(ab, vec2i(ac.y, -ac.x));
    let low = min(a, min(b, c));
    let high = max(a, max(b, c));
    let rect = pixelsBetween(low, high);
    if (isCulled(triangle, area) || isEmpty(rect)) {
        return nothingToDraw();
    }
    let orientation = select(-1, 1, area > 0.0);
    let edges = array(snappedEdge(a, b, orientation), snappedEdge(b, c, orientation), snappedEdge(c, a, orientation));
    // The depth plane goes through the corners as they were. Snapping would tilt it, and each coplanar triangle differently.
    let origin = triangle.screen[0].xyz * (1.0 / triangle.screen[0].w);
    let toB = triangle.screen[1].xyz * (1.0 / triangle.screen[1].w) - origin;
    let toC = triangle.screen[2].xyz * (1.0 / triangle.screen[2].w) - origin;
    let normal = cross(toB, toC);
    // Snapping can put a sample 1/512 pixel outside the triangle, where a sliver's steep plane is far from its corners.
    // Such a plane is flattened until it stays within the margins of cull/occlusion.wgsl.
    let depthSpan = max(abs(toB.z), abs(toC.z));
    let steepest = 512.0 * (0.015 * depthSpan + 1e-5 * abs(origin.z));
    let divisor = max(abs(normal.z), (abs(normal.x) + abs(normal.y)) / max(steepest, 1e-20) + 1e-30);
    let slope = normal.xy / select(divisor, -divisor, normal.z > 0.0);
    let isClipped = origin.z <= 1.1 * depthSpan;
    return Setup(
        triangle.id, edges, origin.z, origin.xy, slope, isClipped, rect, max(high.x - low.x, high.y - low.y),
        isFrontFacing(triangle, area), 0u, 0.0, false);
}

fn precedes(p: vec3f, q: vec3f) -> bool {
    return p.x < q.x || (p.x == q.x && (p.y < q.y || (p.y == q.y && p.z < q.z)));
}

// The edge depends on its two ends alone and not on their order, so the neighbour gets its exact opposite. It passes
// through an end that can snap, where it meets the snapped edges of other triangles.
fn homogeneousEdge(start: vec4f, end: vec4f, orientation: i32) -> Edge {
    if (canSnap(start) && canSnap(end)) {
        return snappedEdge(snap(start), snap(end), orientation);
    }
    let inOrder = precedes(start.xyw, end.xyw);
    let p = select(end.xyw, start.xyw, inOrder);
    let q = select(start.xyw, end.xyw, inOrder);
    let raw = alone3(fma(p.yzx, q.zxy, -alone3(p.zxy * q.yzx)));
    let largest = max(abs(raw.x), abs(raw.y));
    let scaled = alone3(raw * alone3(vec3f(1.0 / max(largest, 1e-30))));
    let normal = select(vec2f(1.0, 0.0), scaled.xy, largest > 0.0);
    // A line that passes outside the picture may as well pass just outside.
    let distance = clamp(scaled.z, -2.0 * GUARD_BAND, 2.0 * GUARD_BAND);
    let squares = alone3(vec3f(normal * normal, 0.0));
    var anchor = toSubpixels(alone3(vec3f(normal, 0.0) * alone3(-distance / alone3(vec3f(squares.x + squares.y)))).xy);
    if (canSnap(start) || canSnap(end)) {
        anchor = snap(select(end, start, canSnap(start)));
    }
    return Edge(vec2i(round(normal * 4194304.0)) * select(-orientation, orientation, inOrder), anchor);
}

// Pixels around the part of the triangle that is in front of the near plane.
fn pixelsInFront(screen: mat3x4f) -> Rect {
    var low = vec2f(2.0 * GUARD_BAND);
    var high = -low;
    var previous = screen[2];
    for (var i = 0; i < 3; i++) {
        let corner = screen[i];
        let distances = vec2f(corner.w - corner.z, previous.w - previous.z);
        if (distances.x >= 0.0) {
            low = min(low, corner.xy / corner.w);
            high = max(high, corner.xy / corner.w);
        }
        if ((distances.x >= 0.0) != (distances.y >= 0.0)) {
            // On the near plane w equals z, which does not suffer from cancellation. The margin covers x and y, which do.
            let crossing = mix(corner, previous, distances.x / (distances.x - distances.y));
            let margin = 1e-5 * (abs(corner.xy) + abs(previous.xy));
            let w = select(crossing.z, 1.0, corner.w == previous.w);
            low = min(low, (crossing.xy - margin) / max(w, 1e-30));
            high = max(high, (crossing.xy + margin) / max(w, 1e-30));
        }
        previous = corner;
    }
    let limit = vec2f(2.0 * GUARD_BAND);
    return pixelsBetween(toSubpixels(clamp(low - 1.0, -limit, limit)), toSubpixels(clamp(high + 1.0, -limit, limit)));
}

fn setUpHomogeneous(triangle: Triangle) -> Setup {
    let a = triangle.screen[0];
    let b = triangle.screen[1];
    let c = triangle.screen[2];
    let ab = b - a;
    let ac = c - a;
    let normal = cross(ab.xyw, ac.xyw);
    let volume = dot(normal, a.xyw);
    let rect = pixelsInFront(triangle.screen);
    if (isCulled(triangle, volume) || isEmpty(rect)) {
        return nothingToDraw();
    }
    let orientation = select(-1, 1, volume > 0.0);
    let edges = array(homogeneousEdge(a, b, orientation), homogeneousEdge(b, c, orientation), homogeneousEdge(c, a, orientation));
    var plane = (a.z * normal + ab.z * cross(ac.xyw, a.xyw) + ac.z * cross(a.xyw, ab.xyw)) / volume;
    if (shapeArity(triangle.cluster.shape) == 3u) {
        // Such a triangle is often a vast floor. Its plane in the world loses less to rounding, and nothing if it is level.
        let up = cross(triangle.world[1] - triangle.world[0], triangle.world[2] - triangle.world[0]);
        let onScreen = vec4f(up, -dot(up, triangle.world[0])) * view.worldFromScreen;
        plane = select(plane, onScreen.xyw / -onScreen.z, abs(onScreen.z) > 1e-30);
    }
    return Setup(triangle.id, edges, plane.z, vec2f(0.0), plane.xy, true, rect, UNSNAPPED, isFrontFacing(triangle, volume), 0u, 0.0, false);
}

fn setUpWhole(triangle: Triangle) -> Setup {
    if (isSnappable(triangle)) {
        return setUpSnapped(triangle);
    }
    return setUpHomogeneous(triangle);
}

// Solids are counted from where the ray enters the section to their very ends, so only the entry planes cut them.
fn setUp(triangle: Triangle, isCrossed: bool, mayTie: bool) -> Setup {
    var setup = setUpWhole(triangle);
    setup.isLineOrPoint = shapeArity(triangle.cluster.shape) < 3u;
    // Most triangles are front faces that never tie, and are spared this.
    if (!WINDS && !isEmpty(setup.rect) && !setup.isLineOrPoint && (!setup.isFront || mayTie)) {
        setup.tolerance = depthTolerance(triangle.world, triangle.instance, max(setup.depth, 1e-6));
        let bias = select(1.0 - 2.0 * setup.tolerance, 1.0, setup.isFront);
        setup.depth *= bias;
        setup.depthSlope *= bias;
    }
    if (SECTIONED && isCrossed && !isEmpty(setup.rect)) {
        let cut = cutOfTriangle(select(view.section, view.sectionEntries, WINDS), triangle.world);
        setup.sectionPlanes = cut.some;
        setup.rect.high = select(setup.rect.high, vec2i(-1), cut.whole != 0u);
    }
    return setup;
}

// Depends on the pixel alone and not on the walk, so that tiling never changes a picture.
fn sampleDepths(setup: Setup, pixel: vec2i) -> vec4f {
    let offset = (vec2f(pixel) + (0.5 - 0.5 * vec2f(view.size))) - setup.depthOrigin;
    let slope = setup.depthSlope;
    let fromCenter = (slope.x * vec4f(sampleOffsetsX()) + slope.y * vec4f(sampleOffsetsY())) * (1.0 / f32(SUBPIXELS));
    let inRow = alone3(vec3f(fma(offset.y, slope.y, setup.depth))).x;
    return alone3(vec3f(fma(offset.x, slope.x, inRow))).x + vec4f(fromCenter.xy, -fromCenter.yx);
}
