// Reads the decals of shared/paint.wgsl from `decalRows`, which the module declares, and lays out their bins.

#include "light/grid.wgsl"
#include "scene/rows.wgsl"
#include "scene/view.wgsl"
#include "shared/paint.wgsl"

const BLOCKS = vec3u(BLOCK_COLUMNS, BLOCK_ROWS, BLOCK_SLICES);
const CELLS = vec3u(CELL_COLUMNS, CELL_ROWS, CELL_SLICES);

fn decalRow(decal: u32, row: u32) -> vec4u {
    return textureLoad(decalRows, rowAddress(decal * DECAL_ROWS + row), 0);
}

// The volume that a decal paints. Half its width and height at distance d are `halfSize + slope * d`.
struct Projector {
    position: vec3f,
    // Right, up and forward.
    axes: mat3x3f,
    halfSize: vec2f,
    slope: vec2f,
    depth: f32,
}

fn loadProjector(decal: u32) -> Projector {
    let position = bitcast<vec4f>(decalRow(decal, 0u));
    let rest = bitcast<vec4f>(decalRow(decal, 1u));
    let right = bitcast<vec4f>(decalRow(decal, 2u));
    let forward = bitcast<vec4f>(decalRow(decal, 3u));
    let size = vec2f(right.w, forward.w);
    let axes = mat3x3f(right.xyz, cross(right.xyz, forward.xyz), forward.xyz);
    return Projector(fromViewOrigin(position.xyz, rest.xyz), axes, size * (1.0 - rest.w), size * rest.w, position.w);
}

fn binAddress(word: u32) -> vec2u {
    return vec2u(word % BINS_WIDTH, word / BINS_WIDTH);
}

fn occludersWord(decal: u32) -> u32 {
    return BIN_HEADER_WORDS + decal * DECAL_OCCLUDERS;
}

fn chunkWord(chunk: u32) -> u32 {
    return occludersWord(frame.decals) + chunk * BIN_CHUNK_WORDS;
}
