// Marks, for each cell of the view's frustum, the lights that reach it. A bit for each light and cell means that no
// list can fill.

#include "light/records.wgsl"
#include "scene/view_index.wgsl"

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage, read_write> lightRows: array<vec4u>;

// The first slice starts at the camera; the last ends where every light does.
fn sliceStart(slice: u32) -> f32 {
    return select(depthOfSlice(f32(slice), frame.lightSlicing), 0.0, slice == 0u);
}

// A workgroup takes a row of cells and one row's worth of lights.
@compute @workgroup_size(GRID_COLUMNS)
fn binLights(@builtin(global_invocation_id) thread: vec3u) {
    selectView(thread.x / GRID_COLUMNS);
    let cell = vec3u(thread.x % GRID_COLUMNS, thread.y % GRID_ROWS, thread.y / GRID_ROWS);
    let depths = vec2f(sliceStart(cell.z), sliceStart(cell.z + 1u));
    let cells = vec2f(vec2u(GRID_COLUMNS, GRID_ROWS));
    let first = 2.0 * vec2f(cell.xy) / cells - 1.0 + frame.lensShift;
    let last = first + 2.0 / cells;
    let near = halfViewSize(depths.x);
    let far = halfViewSize(depths.y);
    let low = vec3f(min(first * near, first * far), depths.x);
    let high = vec3f(max(last * near, last * far), depths.y);

    var mask = vec4u();
    let firstLight = thread.z * LIGHTS_PER_GRID_ROW;
    for (var i = 0u; i < min(LIGHTS_PER_GRID_ROW, frame.localLights - firstLight); i++) {
        let light = loadLight(frame.directionalLights + firstLight + i);
        let center = viewFromWorld(light.position);
        if (distance(center, clamp(center, low, high)) <= light.reach) {
            mask |= select(vec4u(), vec4u(1u << (i % 32u)), vec4u(i / 32u) == vec4u(0u, 1u, 2u, 3u));
        }
    }
    lightRows[cellRow(cell) + thread.z] = mask;
}
