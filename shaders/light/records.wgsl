// Reads the records of shared/frame.wgsl from `lightRows`, which the module declares, and lays out the grid of lights.

#include "light/grid.wgsl"

const LIGHT_CELLS = vec3u(GRID_COLUMNS, GRID_ROWS, GRID_SLICES);

fn lightRow(row: u32) -> vec4f {
    return bitcast<vec4f>(lightRows[row]);
}

fn loadLight(index: u32) -> PunctualLight {
    let row = frame.firstLightRow + index * LIGHT_ROWS;
    let place = lightRow(row);
    let power = lightRow(row + 1u);
    let cone = lightRow(row + 3u);
    return PunctualLight(
        place.xyz, place.w, power.xyz, power.w, lightRow(row + 2u).xyz, lightRows[row + 2u].w,
        cone.x, cone.y, lightRows[row + 3u].z, cone.w);
}

fn loadShadowMap(index: u32) -> ShadowMap {
    let row = frame.shadowMapsRow + index * SHADOW_MAP_ROWS;
    let place = lightRow(row + 4u);
    return ShadowMap(array(lightRow(row), lightRow(row + 1u), lightRow(row + 2u), lightRow(row + 3u)), place.xy, place.z, place.w);
}

fn rowsPerCell() -> u32 {
    return (frame.localLights + LIGHTS_PER_GRID_ROW - 1u) / LIGHTS_PER_GRID_ROW;
}

fn cellRow(cell: vec3u) -> u32 {
    return frame.gridRow + cellNumber(cell, LIGHT_CELLS) * rowsPerCell();
}
