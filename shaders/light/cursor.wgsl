// Walks the directional lights and then the marked lights of one cell of the grid.

#include "light/frame.wgsl"
#include "light/records.wgsl"
#include "scene/options.wgsl"

struct LightCursor {
    directional: u32,
    row: u32,
    rowsRead: u32,
    mask: vec4u,
}

const NO_LIGHT = 0xffffffffu;

fn nextLight(cursor: ptr<function, LightCursor>) -> u32 {
    if (cursor.directional < frame.directionalLights) {
        cursor.directional++;
        return cursor.directional - 1u;
    }
    if (!LOCAL_LIGHTS) {
        return NO_LIGHT;
    }
    while (all(cursor.mask == vec4u())) {
        if (cursor.rowsRead == rowsPerCell()) {
            return NO_LIGHT;
        }
        cursor.mask = lightRows[cursor.row + cursor.rowsRead];
        cursor.rowsRead++;
    }
    // firstTrailingBit gives all ones for an empty word.
    let places = firstTrailingBit(cursor.mask) | vec4u(0u, 32u, 64u, 96u);
    let place = min(min(places.x, places.y), min(places.z, places.w));
    cursor.mask &= select(cursor.mask, cursor.mask - 1u, places == vec4u(place));
    return frame.directionalLights + (cursor.rowsRead - 1u) * LIGHTS_PER_GRID_ROW + place;
}

fn lightsAt(position: vec3f) -> LightCursor {
    var cursor: LightCursor;
    if (LOCAL_LIGHTS && frame.localLights > 0u) {
        cursor.row = cellRow(cellAt(position, LIGHT_CELLS, frame.lightSlicing));
    }
    return cursor;
}
