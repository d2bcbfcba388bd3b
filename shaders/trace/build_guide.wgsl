// Turns each histogram of trace/guide.wgsl into a tree of the light tables.

#include "trace/guide.wgsl"
#include "trace/morton.wgsl"

@group(0) @binding(0) var<uniform> job: TraceJob;
@group(0) @binding(1) var<storage, read> histograms: array<u32>;
@group(0) @binding(2) var<storage, read_write> tables: array<vec4f>;

const GUIDE_SIDE = 1u << GUIDE_LEVELS;

var<workgroup> weights: array<f32, GUIDE_SIDE * GUIDE_SIDE>;

// How often to follow the guide: never in the open, where it would only add its own noise, and less while it knows little.
fn guidedShare(at: u32) -> f32 {
    let escapes = f32(histograms[at + GUIDE_ESCAPES]);
    let hits = escapes + f32(histograms[at + GUIDE_ARRIVALS]);
    let openness = escapes / max(f32(histograms[at + GUIDE_VERTICES]), 1.0);
    return 0.9 * hits / (hits + 4.0) * (1.0 - smoothstep(0.35, 0.65, openness));
}

// A little of each leaf goes to its neighbours. An opening that the guide had missed would give fireflies.
fn spreadWeight(at: u32, leaf: vec2u) -> f32 {
    var sum = f32(histograms[at + mortonIndex(leaf)]);
    for (var i = 0u; i < 9u; i++) {
        let neighbour = clamp(leaf + vec2u(i % 3u, i / 3u), vec2u(1u), vec2u(GUIDE_SIDE)) - 1u;
        sum += 0.04 * f32(histograms[at + mortonIndex(neighbour)]);
    }
    return sum;
}

@compute @workgroup_size(64)
fn buildGuide(@builtin(workgroup_id) cell: vec3u, @builtin(local_invocation_index) lane: u32) {
    let at = cell.x * GUIDE_WORDS;
    let tree = job.guideRow + cell.x * GUIDE_ROWS;
    for (var i = 4u * lane; i < 4u * lane + 4u; i++) {
        let leaf = vec2u(i % GUIDE_SIDE, i / GUIDE_SIDE);
        weights[mortonIndex(leaf)] = spreadWeight(at, leaf);
    }
    // From the leaves up. A level of n rows comes after (n - 1) / 3 others.
    var total = 0.0;
    for (var rows = 64u; rows > 0u; rows /= 4u) {
        workgroupBarrier();
        let children = vec4f(weights[4u * lane], weights[4u * lane + 1u], weights[4u * lane + 2u], weights[4u * lane + 3u]);
        total = dot(children, vec4f(1.0));
        workgroupBarrier();
        if (lane < rows) {
            tables[tree + (rows - 1u) / 3u + lane] = children;
            weights[lane] = total;
        }
    }
    if (lane == 0u) {
        tables[tree + GUIDE_ROWS - 1u] = vec4f(select(0.0, guidedShare(at), total > 0.0));
    }
}
