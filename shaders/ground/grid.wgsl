// The grid on the floor. Every tenth line is a major one.

#include "ground/fade.wgsl"

// Of lines a pixel wide, for each of the floor's two axes. `offset` is from the nearest, and `pixel` is a pixel's footprint.
fn lineCoverage(offset: vec2f, pixel: vec2f) -> vec2f {
    return saturate(1.0 - abs(offset) / pixel);
}

// Lines fade out before they are close enough to alias.
fn gridCoverage(place: vec2f, pixel: vec2f, cell: f32) -> f32 {
    let lines = lineCoverage(place - cell * round(place / cell), pixel) * saturate(cell / (6.0 * pixel) - 0.4);
    return max(lines.x, lines.y);
}

fn withGrid(background: vec4f, pixel: vec2i) -> vec4f {
    let middle = vec2f(pixel) + 0.5;
    let point = groundPointAt(middle);
    let right = groundPointAt(middle + vec2f(1.0, 0.0)).place - point.place;
    let down = groundPointAt(middle + vec2f(0.0, 1.0)).place - point.place;
    let footprint = max(sqrt(right * right + down * down), vec2f(1e-30));
    let place = point.place - frame.ground.gridCrossing;
    let cell = frame.ground.gridCell;
    let lines = max(0.35 * gridCoverage(place, footprint, cell), 0.7 * gridCoverage(place, footprint, 10.0 * cell));
    let axes = lineCoverage(point.place - frame.ground.origin, 1.5 * footprint);
    let color = mix(mix(vec3f(0.3), vec3f(0.08, 0.25, 0.9), sqrt(axes.x)), vec3f(0.9, 0.08, 0.08), sqrt(axes.y));
    let fade = fadeAround(point, 2.0 * length(frame.ground.halfFootprint) + frame.ground.reach);
    return select(background, mix(background, vec4f(color, 1.0), fade * max(lines, max(axes.x, axes.y))), fade > 0.0);
}
