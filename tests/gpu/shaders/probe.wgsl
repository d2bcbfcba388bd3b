// Asks the resource table a list of questions. A table's own file joins this one.

struct Probe {
    position: vec3f,
    texture: u32,
    ddx: vec3f,
    filtering: u32,
    ddy: vec3f,
    level: f32,
    ask: u32,
    layer: u32,
}

@group(0) @binding(0) var<storage, read> probes: array<Probe>;
@group(0) @binding(1) var<storage, read_write> answers: array<vec4f>;

fn answer(p: Probe) -> vec4f {
    switch p.ask {
        case 0u: { return tableSampleLevel(p.texture, p.filtering, p.position.xy, p.level); }
        case 1u: { return tableSampleGrad(p.texture, p.filtering, p.position.xy, p.ddx.xy, p.ddy.xy); }
        case 2u: { return tableSampleArrayLevel(p.texture, p.filtering, p.position.xy, p.layer, p.level); }
        case 3u: { return tableSampleArrayGrad(p.texture, p.filtering, p.position.xy, p.layer, p.ddx.xy, p.ddy.xy); }
        case 4u: { return tableSampleCubeLevel(p.texture, p.filtering, p.position, p.level); }
        case 5u: { return tableSampleCubeGrad(p.texture, p.filtering, p.position, p.ddx, p.ddy); }
        default: {
            let isSampler = tableHasKind(p.texture, TABLE_SAMPLER);
            return vec4f(vec2f(tableDimensions(p.texture)), f32(tableHas(p.texture)), f32(isSampler));
        }
    }
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&probes) {
        answers[id.x] = answer(probes[id.x]);
    }
}
