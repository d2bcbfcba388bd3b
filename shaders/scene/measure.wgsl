// Finds the box around each cluster: once for a rigid shape, and after each change of pose for the others.

#include "scene/page_jobs.wgsl"

@compute @workgroup_size(64)
fn measure(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(num_workgroups) workgroups: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let job = unfoldedIndex(workgroup, workgroups) * 64u + lane;
    if (job >= arrayLength(&jobs)) {
        return;
    }
    let shape = jobs[job].x;
    let run = jobs[job].y;
    let positions = shapeStream(shape, ATTRIBUTE_POSITION);
    let end = min((run + 1u) * CLUSTER_TRIANGLES, page[shape + SHAPE_TRIANGLES]);
    var low = vec3f(3e38);
    var high = vec3f(-3e38);
    for (var triangle = run * CLUSTER_TRIANGLES; triangle < end; triangle++) {
        let vertices = triangleVertices(shape, triangle);
        let a = readElement(positions, vertices.x).xyz;
        let b = readElement(positions, vertices.y).xyz;
        let c = readElement(positions, vertices.z).xyz;
        low = min(min(low, a), min(b, c));
        high = max(max(high, a), max(b, c));
    }
    let at = page[shape + SHAPE_CLUSTER_BOXES] + run * BOX_WORDS;
    writeFloats(at, vec4f(0.5 * high + 0.5 * low, 0.0), 3u);
    writeFloats(at + 3u, vec4f(0.5 * high - 0.5 * low, 0.0), 3u);
}
