// Vector algebra that survives degenerate input.

// The inverse transpose, up to a positive factor. Cofactors need no division, so a flattened node keeps its normals.
fn normalMatrix(linear: mat3x3f) -> mat3x3f {
    let sums = abs(linear[0]) + abs(linear[1]) + abs(linear[2]);
    let m = linear * (1.0 / max(sums.x + sums.y + sums.z, 1e-30));
    let cofactors = mat3x3f(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return cofactors * select(1.0, -1.0, dot(m[0], cofactors[0]) < 0.0);
}

// Zero stays zero.
fn safeNormalize(v: vec3f) -> vec3f {
    return v * inverseSqrt(max(dot(v, v), 1e-37));
}

// Any unit vector at right angles to `n` (Duff et al. 2017, "Building an Orthonormal Basis, Revisited").
fn anyTangent(n: vec3f) -> vec3f {
    let side = select(-1.0, 1.0, n.z >= 0.0);
    let a = -1.0 / (side + n.z);
    return vec3f(1.0 + side * n.x * n.x * a, side * n.x * n.y * a, -side * n.x);
}

fn axesAbout(normal: vec3f) -> mat3x3f {
    let tangent = anyTangent(normal);
    return mat3x3f(tangent, cross(normal, tangent), normal);
}

// Cigolle et al. 2014, "A Survey of Efficient Representations for Independent Unit Vectors".
fn foldOctahedron(p: vec2f, isBelow: bool) -> vec2f {
    return select(p, (1.0 - abs(p.yx)) * select(vec2f(-1.0), vec2f(1.0), p >= vec2f(0.0)), isBelow);
}

fn meanComponent(v: vec3f) -> f32 {
    return dot(v, vec3f(1.0 / 3.0));
}
