// Copies a tile of a texture, with its gutter, into the atlas of the `arrays` back end. The scissor picks the cell.

#include "table/cube.wgsl"

struct Copy {
    shift: vec2i, // from a texel of the atlas to one of the level
    layer: u32,
    level: u32,
    cube: u32,
}

@group(0) @binding(0) var<uniform> copy: Copy;
@group(0) @binding(1) var source: texture_2d_array<f32>;

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(corner & 1u, corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

// The texel that a cube's sampler finds at a position on a face or just past one of its edges.
fn cubeTexel(texel: vec2i, size: vec2i) -> vec4f {
    let onFace = (vec2f(texel) + 0.5) / vec2f(size) * 2.0 - 1.0;
    // Folding the overhang round the edge lands on the centre of the neighbour's texel.
    let overhang = max(max(abs(onFace.x), abs(onFace.y)) - 1.0, 0.0);
    let direction = tableCubeBasis(copy.layer) * vec3f(clamp(onFace, vec2f(-1.0), vec2f(1.0)), 1.0 - overhang);
    let face = tableCubeFace(direction);
    let uv = tableCubeUv(direction * tableCubeBasis(face));
    return textureLoad(source, vec2i(uv * vec2f(size)), face, copy.level);
}

@fragment
fn fetch(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let size = vec2i(textureDimensions(source, copy.level));
    let texel = vec2i(position.xy) + copy.shift;
    if copy.cube == 0u {
        return textureLoad(source, (texel + size) % size, copy.layer, copy.level);
    }
    let inside = clamp(texel, vec2i(0), size - 1);
    if any(texel == inside) {
        return cubeTexel(texel, size);
    }
    // Only three texels meet at a corner of the cube. Their mean stands in for the fourth.
    let beside = cubeTexel(vec2i(texel.x, inside.y), size) + cubeTexel(vec2i(inside.x, texel.y), size);
    return (cubeTexel(inside, size) + beside) / 3.0;
}
