// Morphs and skins vertices into streams of their own (glTF 2.0, sections 3.7.2.2 and 3.7.3). Every later pass draws
// those like any other geometry.

#include "scene/rounding.wgsl"
#include "scene/vectors.wgsl"
#include "scene/page_jobs.wgsl"

@group(0) @binding(2) var<storage, read> instances: array<Instance>;
@group(0) @binding(3) var<storage, read> morphWeights: array<f32>;

// An affine matrix, with a column here for each of its rows.
alias AffineRows = mat3x4f;

fn jointMatrix(pose: u32, joint: u32) -> AffineRows {
    let at = page[pose + POSE_JOINTS] + joint * JOINT_WORDS;
    let inverseBind = mat4x4f(pageVec4(at + 1u), pageVec4(at + 5u), pageVec4(at + 9u), vec4f(0.0, 0.0, 0.0, 1.0));
    let instance = instances[page[at]];
    let anchor = instances[page[pose + POSE_INSTANCE]];
    // No buffer is long enough to set this bit, which a compiler cannot know.
    let zero = at >> 31u;
    let offset = twoFloatDifference(translationOf(instance), instance.translationRest, translationOf(anchor), anchor.translationRest, zero);
    return inverseBind * AffineRows(vec4f(instance.rows[0].xyz, offset.x), vec4f(instance.rows[1].xyz, offset.y), vec4f(instance.rows[2].xyz, offset.z));
}

fn readJoints(stream: Stream, vertex: u32) -> vec4u {
    let at = stream.offset + vertex * stream.stride;
    if (stream.component == COMPONENT_UINT8) {
        return (vec4u(page[at]) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(0xffu);
    }
    return (vec2u(page[at], page[at + 1u]).xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu);
}

// Weights are scaled to sum to one, as exporters round them. A vertex with none follows its first joint.
fn skinMatrix(pose: u32, vertex: u32) -> AffineRows {
    let sets = page[pose + POSE_INFLUENCE_SETS];
    if (sets == 0u) {
        return AffineRows(1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0);
    }
    let sources = page[pose + POSE_SOURCES];
    let first = (page[pose + POSE_TARGETS] + 1u) * ATTRIBUTE_COUNT;
    var sum = AffineRows();
    var total = 0.0;
    for (var i = 0u; i < sets; i++) {
        let joints = readJoints(pageStream(sources, first + 2u * i), vertex);
        let weights = readElement(pageStream(sources, first + 2u * i + 1u), vertex);
        for (var j = 0u; j < 4u; j++) {
            if (weights[j] > 0.0) {
                sum += jointMatrix(pose, joints[j]) * weights[j];
                total += weights[j];
            }
        }
    }
    if (total == 0.0) {
        return jointMatrix(pose, 0u);
    }
    return sum * (1.0 / total);
}

fn morph(pose: u32, index: u32, vertex: u32) -> vec4f {
    let sources = page[pose + POSE_SOURCES];
    var value = readAttribute(pageStream(sources, index), vertex, vec4f(0.0, 0.0, 0.0, 1.0));
    for (var i = 0u; i < page[pose + POSE_TARGETS]; i++) {
        let weight = morphWeights[page[pose + POSE_FIRST_WEIGHT] + i];
        if (weight != 0.0) {
            value += weight * readAttribute(pageStream(sources, (i + 1u) * ATTRIBUTE_COUNT + index), vertex, vec4f(0.0));
        }
    }
    return value;
}

fn skinned(skin: AffineRows, index: u32, value: vec4f) -> vec4f {
    let linear = transpose(mat3x3f(skin[0].xyz, skin[1].xyz, skin[2].xyz));
    switch index {
        case ATTRIBUTE_POSITION: { return vec4f(vec4f(value.xyz, 1.0) * skin, 1.0); }
        case ATTRIBUTE_NORMAL: { return vec4f(safeNormalize(normalMatrix(linear) * value.xyz), 0.0); }
        case ATTRIBUTE_TANGENT: { return vec4f(safeNormalize(linear * value.xyz), value.w); }
        default: { return value; }
    }
}

@compute @workgroup_size(POSE_RUN)
fn poseVertices(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(num_workgroups) workgroups: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let job = unfoldedIndex(workgroup, workgroups);
    if (job >= arrayLength(&jobs)) {
        return;
    }
    let pose = jobs[job].x;
    let vertex = jobs[job].y * POSE_RUN + lane;
    if (vertex >= page[pose + POSE_VERTICES]) {
        return;
    }
    let skin = skinMatrix(pose, vertex);
    for (var index = 0u; index < ATTRIBUTE_COUNT; index++) {
        let posed = shapeStream(page[pose + POSE_SHAPE], index);
        // An attribute that never changes is drawn from its source.
        if (posed.offset != pageStream(page[pose + POSE_SOURCES], index).offset) {
            writeFloats(posed.offset + vertex * posed.stride, skinned(skin, index, morph(pose, index, vertex)), posed.components);
        }
    }
}
