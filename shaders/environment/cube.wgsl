// What the kernels that fill one level of a cube share.

#include "shared/frame.wgsl"

@group(0) @binding(0) var<uniform> job: EnvironmentStep;
@group(0) @binding(1) var level: texture_storage_2d_array<rgba16float, write>;

// The point of the cube from -1 to 1 at `place` on a face, whose side runs from 0 to 1 (Vulkan 1.3, "Cube Map Face Selection").
fn cubePoint(face: u32, place: vec2f) -> vec3f {
    let p = 2.0 * place - 1.0;
    switch face {
        case 0u: { return vec3f(1.0, -p.y, -p.x); }
        case 1u: { return vec3f(-1.0, -p.y, p.x); }
        case 2u: { return vec3f(p.x, 1.0, p.y); }
        case 3u: { return vec3f(p.x, -1.0, -p.y); }
        case 4u: { return vec3f(p.x, -p.y, 1.0); }
        default: { return vec3f(-p.x, -p.y, -1.0); }
    }
}

// `offset` is within the texel, from 0 to 1.
fn texelDirection(texel: vec3u, offset: vec2f) -> vec3f {
    return normalize(cubePoint(texel.z, (vec2f(texel.xy) + offset) / vec2f(textureDimensions(level))));
}

fn storeTexel(texel: vec3u, radiance: vec3f) {
    textureStore(level, texel.xy, texel.z, vec4f(radiance, 1.0));
}
