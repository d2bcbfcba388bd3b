// The resource table on core WebGPU. Every mip level is cut into tiles that lie in an atlas, each inside a gutter of one
// texel that continues the image as if it repeated. The hardware filters within a tile; wrapping, the choice of levels
// and anisotropy are done here (Vulkan 1.3, "Scale Factor Operation, LOD Operation and Image Level(s) Selection").
//
// A texture's record has its sRGB flag in bit 6 of x and the start of its directory above that. A sampler's has its
// mode in y. The zw halves of all records together hold the directories: (levels, layers); then (first tile, columns)
// for each level of each layer; then (packed corner, page) for each tile.

#include "table/cube.wgsl"
#include "table/footprint.wgsl"
#include "table/records.wgsl"

@group(3) @binding(1) var tableLinearPages: texture_2d_array<f32>;
@group(3) @binding(2) var tableSrgbPages: texture_2d_array<f32>;
@group(3) @binding(3) var tableBilinear: sampler;

const TABLE_TILE_SIZE = 128u;
const TABLE_SRGB = 64u;

// A sampler's mode. Zero repeats and is trilinear. Anisotropy is in the bits from 8 up.
const TABLE_CLAMP = vec2u(1u, 4u);
const TABLE_MIRROR = vec2u(2u, 8u);
const TABLE_WRAP_BITS = 15u;
const TABLE_MAG_NEAREST = 16u;
const TABLE_MIN_NEAREST = 32u;
const TABLE_MIP_NEAREST = 64u;
const TABLE_TOP_LEVEL_ONLY = 128u;

fn tableMode(samplerSlot: u32) -> u32 {
    return tableRecord(samplerSlot, TABLE_SAMPLER).y;
}

fn tableImageFootprint(image: vec4u, mode: u32, ddx: vec2f, ddy: vec2f) -> TableFootprint {
    return tableFootprint(vec2f(tableUnpack(image.y)), mode >> 8u, ddx, ddy);
}

// One bilinear or nearest sample of one level, whose entry in the directory is `entry`.
fn tableTap(image: vec4u, entry: u32, level: u32, mode: u32, nearest: bool, uv: vec2f) -> vec4f {
    let size = max(tableUnpack(image.y) >> vec2u(level), vec2u(1u));
    let clamps = (vec2u(mode) & TABLE_CLAMP) != vec2u();
    let mirrors = (vec2u(mode) & TABLE_MIRROR) != vec2u();
    let wrapped = select(select(fract(uv), uv, clamps), 1.0 - abs(1.0 - 2.0 * fract(0.5 * uv)), mirrors);
    let exact = wrapped * vec2f(size);
    // Keeping half a texel from the edge leaves the gutter unread, which is what clamping and mirroring need.
    let margin = select(vec2f(0.0), vec2f(0.5), clamps | mirrors | vec2(nearest));
    let position = clamp(select(exact, floor(exact) + 0.5, nearest), margin, vec2f(size) - margin);

    let tile = min(vec2u(position), size - 1u) / TABLE_TILE_SIZE;
    let tiles = tableRecords[entry].zw;
    let cell = tableRecords[tiles.x + tile.y * tiles.y + tile.x].zw;
    let inPage = position - vec2f(tile * TABLE_TILE_SIZE) + vec2f(tableUnpack(cell.x));
    let pageUv = inPage / vec2f(textureDimensions(tableLinearPages));
    if (image.x & TABLE_SRGB) != 0u {
        return textureSampleLevel(tableSrgbPages, tableBilinear, pageUv, cell.y, 0.0);
    }
    return textureSampleLevel(tableLinearPages, tableBilinear, pageUv, cell.y, 0.0);
}

// All the taps of both levels go through one loop, so that a shader gets a single copy of `tableTap` for each call.
fn tableFilter(image: vec4u, mode: u32, uv: vec2f, layer: u32, footprint: TableFootprint) -> vec4f {
    if image.x == 0u {
        return vec4f(0.0, 0.0, 0.0, 1.0);
    }
    let directory = image.x >> 7u;
    let counts = tableRecords[directory].zw;
    let topEntry = directory + 1u + min(layer, counts.y - 1u) * counts.x;
    let nearest = (mode & select(TABLE_MAG_NEAREST, TABLE_MIN_NEAREST, footprint.lod > 0.0)) != 0u;
    let lastLevel = select(counts.x - 1u, 0u, (mode & TABLE_TOP_LEVEL_ONLY) != 0u);
    let rounded = select(footprint.lod, ceil(footprint.lod - 0.5), (mode & TABLE_MIP_NEAREST) != 0u);
    let lod = clamp(rounded, 0.0, f32(lastLevel));
    let blend = fract(lod);
    let taps = footprint.taps;

    var sum = vec4f();
    for (var i = 0u; i < taps << u32(blend > 0.0); i++) {
        let coarse = i >= taps;
        let level = min(u32(lod) + u32(coarse), lastLevel);
        let offset = tableTapOffset(footprint, select(i, i - taps, coarse));
        let tap = tableTap(image, topEntry + level, level, mode, nearest, uv + offset);
        sum += tap * select(1.0 - blend, blend, coarse);
    }
    return sum / f32(taps);
}

fn tableSampleGrad(textureSlot: u32, samplerSlot: u32, uv: vec2f, ddx: vec2f, ddy: vec2f) -> vec4f {
    let image = tableRecord(textureSlot, TABLE_2D);
    let mode = tableMode(samplerSlot);
    return tableFilter(image, mode, uv, 0u, tableImageFootprint(image, mode, ddx, ddy));
}

fn tableSampleLevel(textureSlot: u32, samplerSlot: u32, uv: vec2f, level: f32) -> vec4f {
    let image = tableRecord(textureSlot, TABLE_2D);
    return tableFilter(image, tableMode(samplerSlot), uv, 0u, TableFootprint(level, 1u, vec2f()));
}

fn tableSampleArrayGrad(textureSlot: u32, samplerSlot: u32, uv: vec2f, layer: u32, ddx: vec2f, ddy: vec2f) -> vec4f {
    let image = tableRecord(textureSlot, TABLE_ARRAY);
    let mode = tableMode(samplerSlot);
    return tableFilter(image, mode, uv, layer, tableImageFootprint(image, mode, ddx, ddy));
}

fn tableSampleArrayLevel(textureSlot: u32, samplerSlot: u32, uv: vec2f, layer: u32, level: f32) -> vec4f {
    let image = tableRecord(textureSlot, TABLE_ARRAY);
    return tableFilter(image, tableMode(samplerSlot), uv, layer, TableFootprint(level, 1u, vec2f()));
}

// A face's gutter holds its neighbours, so it is read as if it repeated.
fn tableSampleCubeLevel(textureSlot: u32, samplerSlot: u32, direction: vec3f, level: f32) -> vec4f {
    let face = tableCubeFace(direction);
    let uv = tableCubeUv(direction * tableCubeBasis(face));
    let mode = tableMode(samplerSlot) & ~TABLE_WRAP_BITS;
    return tableFilter(tableRecord(textureSlot, TABLE_CUBE), mode, uv, face, TableFootprint(level, 1u, vec2f()));
}

// Without anisotropy, whose taps would leave the face.
fn tableSampleCubeGrad(textureSlot: u32, samplerSlot: u32, direction: vec3f, ddx: vec3f, ddy: vec3f) -> vec4f {
    let basis = tableCubeBasis(tableCubeFace(direction));
    let local = direction * basis;
    let x = ddx * basis;
    let y = ddy * basis;
    // The quotient rule, applied to `tableCubeUv`.
    let scale = 0.5 / (local.z * local.z);
    let uvDdx = (x.xy * local.z - local.xy * x.z) * scale;
    let uvDdy = (y.xy * local.z - local.xy * y.z) * scale;
    let footprint = tableImageFootprint(tableRecord(textureSlot, TABLE_CUBE), 0u, uvDdx, uvDdy);
    return tableSampleCubeLevel(textureSlot, samplerSlot, direction, footprint.lod);
}
