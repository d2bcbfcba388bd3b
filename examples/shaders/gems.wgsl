// Draws a gem. One more file says where `gem` comes from, and another how `paint` finds the texture.

struct Gem {
    centre: vec2f,
    tilt: f32,
    slot: u32,
}

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) turned: vec3f,
    @location(1) uv: vec2f,
    @location(2) @interpolate(flat) slot: u32,
}

@vertex
fn place(@location(0) corner: vec3f) -> Varyings {
    let turn = mat2x2f(cos(gem.tilt), sin(gem.tilt), -sin(gem.tilt), cos(gem.tilt));
    let turned = vec3f(corner.x, turn * corner.yz);
    return Varyings(vec4f(gem.centre + 0.18 * turned.xy, 0.5, 1.0), turned, 0.5 + 0.5 * corner.xy, gem.slot);
}

@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
    let normal = normalize(cross(dpdy(in.turned), dpdx(in.turned)));
    let light = 0.4 + 0.6 * max(dot(normal, vec3f(-0.48, 0.6, 0.64)), 0.0);
    return vec4f(light * paint(in.slot, in.uv).rgb, 1.0);
}
