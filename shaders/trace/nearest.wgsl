// Finds the first triangle along a ray, near boxes first. The module says what counts:
//
//   triangleId(object, index)   the id of a triangle of an object
//   judge(id, isBack)           HIT_IGNORED, HIT_COUNTS, or HIT_ENDS where any such hit will do

#include "trace/bvh.wgsl"

const HIT_IGNORED = 0u;
const HIT_COUNTS = 1u;
const HIT_ENDS = 2u;

struct Search {
    // From the view's origin.
    origin: vec3f,
    direction: vec3f,
    // Only what comes after this counts.
    after: Mark,
    // The best so far. It starts as the ray's far end, with NO_HIT.
    hit: Hit,
    hasEnded: bool,
}

fn comesBefore(a: Mark, b: Mark) -> bool {
    return a.distance < b.distance || (a.distance == b.distance && a.id > b.id);
}

fn searchTriangles(search: ptr<function, Search>, ray: BvhRay, object: u32, rows: vec2u) {
    let shear = shearOf(ray);
    for (var row = rows.x; row < rows.y; row += BVH_TRIANGLE_ROWS) {
        let crossing = crossTriangle(ray, shear, row);
        let total = crossing.weights.x + crossing.weights.y + crossing.weights.z;
        let distance = crossing.scaledDistance / total;
        if (crossing.isInside && distance >= ray.near && distance <= search.hit.mark.distance) {
            let mark = Mark(distance, triangleId(object, crossing.index));
            if (comesBefore(search.after, mark) && comesBefore(mark, search.hit.mark)) {
                let verdict = judge(mark.id, crossing.isBack);
                if (verdict != HIT_IGNORED) {
                    search.hit = Hit(mark, crossing.weights.yz / total, crossing.isBack);
                    search.hasEnded |= verdict == HIT_ENDS;
                }
            }
        }
    }
}

// Boxes are entered a little before `after`, as their distances are rounded in another way than a triangle's.
fn rayOfSearch(search: Search, origin: vec3f, direction: vec3f) -> BvhRay {
    return makeBvhRay(origin, direction, search.after.distance * 0.9999, search.hit.mark.distance);
}

fn rayInInstance(search: Search, instance: Placement) -> BvhRay {
    let toLocal = linearPart(instance);
    return rayOfSearch(search, toLocal * (search.origin - relativeTranslation(instance)), toLocal * search.direction);
}

// Visits the leaves in the order in which they are stored, which needs no stack.
fn searchInStoredOrder(search: ptr<function, Search>) {
    let top = topLevelRows();
    var leaf = vec2u(0u, top.x);
    while (!search.hasEnded) {
        leaf = nextLeaf(rayOfSearch(*search, search.origin - bvhAnchor(), search.direction), leaf.y, top.y);
        if (leaf.y == 0u) {
            break;
        }
        let instance = bvhInstance(leaf.x);
        let root = bottomLevelRow(instance);
        let end = root + select(bvhRow(root).w, 0u, instance.flags == BVH_NONE);
        var ray = rayInInstance(*search, instance);
        for (var rows = nextLeaf(ray, root, end); rows.y != 0u; rows = nextLeaf(ray, rows.y, end)) {
            searchTriangles(search, ray, bvhRow(leaf.x - 1u).w, rows);
            ray.far = search.hit.mark.distance;
        }
    }
}

const SEARCH_STACK = 32u;

// Each turn tests the boxes of a run of siblings. The nearest that is entered is opened, and the others wait on a stack,
// to be tested again once the ray is shorter. A ray that outgrows the stack is finished without it.
fn searchNearestFirst(search: ptr<function, Search>) {
    var stack: array<u32, SEARCH_STACK>;
    var size = 0u;
    var overflowed = false;
    // Within an object, the stack's size on entering it.
    var object = BVH_NONE;
    var floor = 0u;
    var ray = rayOfSearch(*search, search.origin - bvhAnchor(), search.direction);
    var rows = topLevelRows();
    loop {
        // The nearest sibling so far: its row, its end, and its first item's id.
        var best = vec3u(0u);
        var bestDistance = 0.0;
        while (rows.x < rows.y) {
            let low = bvhRow(rows.x);
            let high = bvhRow(rows.x + 1u);
            let span = spanInBox(ray, bitcast<vec3f>(low.xyz), bitcast<vec3f>(high.xyz));
            if (span.x <= span.y) {
                let isBest = best.x == 0u || span.x < bestDistance;
                if (best.x != 0u) {
                    overflowed |= size == SEARCH_STACK;
                    size = min(size + 1u, SEARCH_STACK);
                    stack[size - 1u] = select(rows.x, best.x, isBest);
                }
                best = select(best, vec3u(rows.x, rows.x + low.w, high.w), isBest);
                bestDistance = select(bestDistance, span.x, isBest);
            }
            rows.x += low.w;
        }
        if (best.z == BVH_NONE) {
            rows = vec2u(best.x + BVH_NODE_ROWS, best.y);
        } else if (best.x != 0u && object == BVH_NONE) {
            let instance = bvhInstance(best.x + BVH_NODE_ROWS);
            object = best.z;
            floor = size;
            ray = rayInInstance(*search, instance);
            rows = bottomLevelRow(instance) + vec2u(0u, u32(instance.flags != BVH_NONE));
        } else if (best.x != 0u) {
            searchTriangles(search, ray, object, vec2u(best.x + BVH_NODE_ROWS, best.y));
            ray.far = search.hit.mark.distance;
        }
        if (overflowed || search.hasEnded || (rows.x >= rows.y && size == 0u)) {
            break;
        }
        if (rows.x >= rows.y) {
            if (size == floor && object != BVH_NONE) {
                object = BVH_NONE;
                ray = rayOfSearch(*search, search.origin - bvhAnchor(), search.direction);
            }
            size--;
            rows = vec2u(stack[size], stack[size] + 1u);
        }
    }
    if (overflowed) {
        searchInStoredOrder(search);
    }
}
