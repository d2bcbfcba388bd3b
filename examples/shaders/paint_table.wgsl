override samplerSlot = 0u;

fn paint(slot: u32, uv: vec2f) -> vec4f {
    return tableSampleGrad(slot, samplerSlot, uv, dpdx(uv), dpdy(uv));
}
