// The layout of the tables that shared/trace.wgsl describes. The module declares `tableRow`.

#include "scene/vectors.wgsl"
#include "shared/trace.wgsl"
#include "trace/morton.wgsl"

fn rowsAboveLevel(level: u32) -> u32 {
    return ((1u << (2u * level)) - 1u) / 3u;
}

fn emitterRunRow(run: u32) -> u32 {
    return SKY_ROWS + rowsAboveLevel(job.emitterLevels) + run;
}

// Its three corners, from the view's origin. The first row ends with the triangle's id.
fn emitterTriangleRow(slot: u32) -> u32 {
    return emitterRunRow(job.emitters) + slot * EMITTER_TRIANGLE_ROWS;
}

// The last run that starts at or before the id, or the slot.
fn emitterRunAt(key: u32, isSlot: bool) -> EmitterRun {
    var range = vec2u(0u, job.emitters);
    while (range.y - range.x > 1u) {
        let middle = (range.x + range.y) / 2u;
        let row = tableRow(emitterRunRow(middle));
        range = select(vec2u(range.x, middle), vec2u(middle, range.y), select(row.x, row.y, isSlot) <= key);
    }
    let row = tableRow(emitterRunRow(range.x));
    return EmitterRun(row.x, row.y, row.z, 0u);
}

// The sky is a square, which folds onto an octahedron about y. Its cells are the tree's leaves, in Morton order.
const SKY_SIDE = 1u << SKY_LEVELS;

// `place` is in cells. The result is on the octahedron, and is not of unit length.
fn skyPoint(place: vec2f) -> vec3f {
    let p = 2.0 * place / f32(SKY_SIDE) - 1.0;
    let height = 1.0 - abs(p.x) - abs(p.y);
    let around = foldOctahedron(p, height < 0.0);
    return vec3f(around.x, height, around.y);
}

fn skyPlace(point: vec3f) -> vec2f {
    return (0.5 + 0.5 * foldOctahedron(point.xz, point.y < 0.0)) * f32(SKY_SIDE);
}

// What a cell would subtend, were it all like this point.
fn skyCellAngle(point: vec3f) -> f32 {
    let inverse = inverseSqrt(dot(point, point));
    return 4.0 / f32(SKY_SIDE * SKY_SIDE) * inverse * inverse * inverse;
}
