// One layer of the denoiser's U-Net. A thread finds 16 channels of 2 x 2 pixels, so each value that it reads serves many
// products, and all threads of a workgroup read the same weights.

#include "denoise/tensor.wgsl"

@group(0) @binding(0) var<uniform> layer: Convolution;
@group(0) @binding(1) var<storage, read> weights: array<mat4x4f>;
@group(0) @binding(2) var<storage, read> source: array<vec2u>;
@group(0) @binding(3) var<storage, read> skipped: array<vec2u>;
@group(0) @binding(4) var<storage, read_write> result: array<vec2u>;

// Four pixels of a row, from `first` on. Beyond the picture they are zero.
fn loadRow(group: u32, first: vec2i) -> mat4x4f {
    let wanted = first.x + vec4i(0, 1, 2, 3);
    let xs = clamp(wanted, vec4i(0), vec4i(layer.size.x - 1));
    let y = clamp(first.y, 0, layer.size.y - 1);
    let kept = vec4f(xs == wanted) * f32(y == first.y);
    var words: array<vec2u, 4>;
    if (group < layer.groups) {
        let halved = min(layer.skipGroups, 1u);
        let at = tensorIndex(layer.size >> vec2u(halved), group, vec2i(0, y >> halved)) + (vec4u(xs) >> vec4u(halved));
        words = array(source[at.x], source[at.y], source[at.z], source[at.w]);
    } else {
        let at = tensorIndex(layer.size, group - layer.groups, vec2i(0, y)) + vec4u(xs);
        words = array(skipped[at.x], skipped[at.y], skipped[at.z], skipped[at.w]);
    }
    return mat4x4f(
        unpackChannels(words[0]) * kept.x, unpackChannels(words[1]) * kept.y, unpackChannels(words[2]) * kept.z, unpackChannels(words[3]) * kept.w);
}

fn addColumn(sum: vec4f, w: mat4x4f, x: vec4f) -> vec4f {
    return sum + w[0] * x.x + w[1] * x.y + w[2] * x.z + w[3] * x.w;
}

// The columns of `sum` and `x` are the four pixels.
fn addProduct(sum: mat4x4f, w: mat4x4f, x: mat4x4f) -> mat4x4f {
    return mat4x4f(addColumn(sum[0], w, x[0]), addColumn(sum[1], w, x[1]), addColumn(sum[2], w, x[2]), addColumn(sum[3], w, x[3]));
}

alias Sums = array<mat4x4f, CONVOLUTION_GROUPS>;

fn addTap(sums: Sums, at: u32, x: mat4x4f) -> Sums {
    return Sums(
        addProduct(sums[0], weights[at], x), addProduct(sums[1], weights[at + 1u], x),
        addProduct(sums[2], weights[at + 2u], x), addProduct(sums[3], weights[at + 3u], x));
}

fn storeGroup(group: u32, corner: vec2i, sums: mat4x4f) {
    const NONE = vec4f(0.0);
    if (layer.pools != 0u) {
        result[tensorIndex(layer.size / 2, group, corner / 2)] = packChannels(max(max(max(sums[0], sums[1]), max(sums[2], sums[3])), NONE));
        return;
    }
    let at = tensorIndex(layer.size, group, corner);
    result[at] = packChannels(max(sums[0], NONE));
    // The smallest level may have odd sides.
    let hasNext = corner + 1 < layer.size;
    if (hasNext.x) {
        result[at + 1u] = packChannels(max(sums[1], NONE));
    }
    if (hasNext.y) {
        result[at + u32(layer.size.x)] = packChannels(max(sums[2], NONE));
    }
    if (all(hasNext)) {
        result[at + u32(layer.size.x) + 1u] = packChannels(max(sums[3], NONE));
    }
}

fn fourTimes(bias: vec4f) -> mat4x4f {
    return mat4x4f(bias, bias, bias, bias);
}

@compute @workgroup_size(16, 8)
fn convolve(@builtin(global_invocation_id) thread: vec3u, @builtin(workgroup_id) workgroup: vec3u) {
    let corner = vec2i(2u * thread.xy + vec2u(0u, layer.firstRow));
    let groups = layer.groups + layer.skipGroups;
    var at = layer.firstMatrix + workgroup.z * (1u + groups * 9u * CONVOLUTION_GROUPS);
    let biases = weights[at];
    var sums = Sums(fourTimes(biases[0]), fourTimes(biases[1]), fourTimes(biases[2]), fourTimes(biases[3]));
    at++;
    for (var group = 0u; group < groups; group++) {
        var upper = loadRow(group, corner - 1);
        for (var row = 0; row < 3; row++) {
            let lower = loadRow(group, corner + vec2i(-1, row));
            sums = addTap(sums, at, mat4x4f(upper[0], upper[1], lower[0], lower[1]));
            sums = addTap(sums, at + CONVOLUTION_GROUPS, mat4x4f(upper[1], upper[2], lower[1], lower[2]));
            sums = addTap(sums, at + 2u * CONVOLUTION_GROUPS, mat4x4f(upper[2], upper[3], lower[2], lower[3]));
            at += 3u * CONVOLUTION_GROUPS;
            upper = lower;
        }
    }
    if (all(corner < layer.size)) {
        let first = CONVOLUTION_GROUPS * workgroup.z;
        storeGroup(first, corner, sums[0]);
        storeGroup(first + 1u, corner, sums[1]);
        storeGroup(first + 2u, corner, sums[2]);
        storeGroup(first + 3u, corner, sums[3]);
    }
}
