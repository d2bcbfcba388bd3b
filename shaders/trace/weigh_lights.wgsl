// Fills the light tables: each cell of the sky and each emissive triangle gets a weight, and trees sum those.

#include "light/environment.wgsl"
#include "material/table_textures.wgsl"
#include "shade/interpolate.wgsl"
#include "trace/light_tables.wgsl"

@group(2) @binding(3) var<storage, read_write> tables: array<u32>;
@group(2) @binding(4) var<uniform> job: TraceJob;

fn tableRow(row: u32) -> vec4u {
    return vec4u(tables[4u * row], tables[4u * row + 1u], tables[4u * row + 2u], tables[4u * row + 3u]);
}

fn setWeight(levelRow: u32, index: u32, weight: f32) {
    tables[4u * levelRow + index] = bitcast<u32>(select(0.0, min(weight, 1e30), weight > 0.0));
}

// Surfaces find the sky's even part well enough by themselves, so most of it is left to them (Karlik et al. 2019,
// "MIS Compensation").
@compute @workgroup_size(8, 8)
fn weighSky(@builtin(global_invocation_id) cell: vec3u) {
    let taps = max(textureDimensions(environment).x / 128u, 2u);
    var sum = 0.0;
    for (var i = 0u; i < taps * taps; i++) {
        let place = vec2f(cell.xy) + (vec2f(vec2u(i % taps, i / taps)) + 0.5) / f32(taps);
        sum += meanComponent(environmentRadiance(skyPoint(place), 0.0));
    }
    let level = sum / f32(taps * taps);
    let even = 0.5 * meanComponent(environmentDiffuse(vec3f(0.0, 1.0, 0.0)) + environmentDiffuse(vec3f(0.0, -1.0, 0.0)));
    let weight = max(level - even, 0.1 * level) * skyCellAngle(skyPoint(vec2f(cell.xy) + 0.5));
    setWeight(rowsAboveLevel(SKY_LEVELS - 1u), mortonIndex(cell.xy), weight);
}

// Four blurred taps, one for each quarter of the triangle.
fn meanEmission(triangle: Triangle) -> f32 {
    let material = loadMaterial(clusterMaterial(triangle.cluster));
    let corners = cornerColors(triangle);
    var sum = vec3f(0.0);
    for (var i = 0u; i < 4u; i++) {
        let place = select(select(vec3f(1.0), vec3f(4.0), vec3u(i) == vec3u(0u, 1u, 2u)) / 6.0, vec3f(1.0 / 3.0), i == 3u);
        let surface = coloredSurface(corners, Barycentrics(place, vec3f(-0.5, 0.5, 0.0), vec3f(-0.5, 0.0, 0.5), 0.0));
        sum += 0.25 * texel(material, surface, ROLE_EMISSIVE).rgb;
    }
    return meanComponent(material.core.emissive * sum);
}

// It runs once for each page.
@compute @workgroup_size(64)
fn weighEmitters(@builtin(global_invocation_id) thread: vec3u) {
    let slot = thread.x;
    let run = emitterRunAt(slot, true);
    let id = run.firstId + slot - run.firstSlot;
    if (slot >= job.emitterTriangles || !isInBatch(clusterOf(id))) {
        return;
    }
    let triangle = loadTriangle(clusterOf(id), id);
    let corners = triangle.world;
    let words = 4u * emitterTriangleRow(slot);
    for (var i = 0u; i < 9u; i++) {
        tables[words + i + i / 3u] = bitcast<u32>(corners[i / 3u][i % 3u]);
    }
    tables[words + 3u] = id;
    let area = 0.5 * length(cross(corners[1] - corners[0], corners[2] - corners[0]));
    setWeight(SKY_ROWS + rowsAboveLevel(job.emitterLevels - 1u), slot, area * meanEmission(triangle));
}

// Sums the rows of level `batch.step` into the level above, in the tree that starts at row `batch.page`.
@compute @workgroup_size(64)
fn sumLevel(@builtin(global_invocation_id) thread: vec3u) {
    if (thread.x < 1u << (2u * batch.step)) {
        let children = bitcast<vec4f>(tableRow(batch.page + rowsAboveLevel(batch.step) + thread.x));
        setWeight(batch.page + rowsAboveLevel(batch.step - 1u), thread.x, dot(children, vec4f(1.0)));
    }
}
