// Between directions and the faces of a cube map (Vulkan 1.3, "Cube Map Face Selection").

// In the order +X, -X, +Y, -Y, +Z, -Z.
fn tableCubeFace(direction: vec3f) -> u32 {
    let size = abs(direction);
    let axis = select(select(0u, 1u, size.y >= size.x), 2u, size.z >= max(size.x, size.y));
    return 2u * axis + u32(direction[axis] < 0.0);
}

// The columns are the face's right, down and outward directions.
fn tableCubeBasis(face: u32) -> mat3x3f {
    let side = 1.0 - 2.0 * f32(face & 1u);
    if face < 2u {
        return mat3x3f(0.0, 0.0, -side, 0.0, -1.0, 0.0, side, 0.0, 0.0);
    }
    if face < 4u {
        return mat3x3f(1.0, 0.0, 0.0, 0.0, 0.0, side, 0.0, side, 0.0);
    }
    return mat3x3f(side, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, side);
}

// For a direction in its face's basis. It stays below 1, so that it never wraps.
fn tableCubeUv(local: vec3f) -> vec2f {
    return clamp(0.5 + 0.5 * local.xy / local.z, vec2f(0.0), vec2f(0.999999));
}
