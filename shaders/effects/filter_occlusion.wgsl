// Filters ambient occlusion along each surface, so nothing bleeds across a silhouette. The window weighs each texel of
// the 4 x 4 pattern alike.

#include "effects/occlusion_grid.wgsl"

@group(2) @binding(0) var<storage, read_write> receivers: array<Receiver>;

const SIDE = 8;
const REACH = 2;
const SHARED_SIDE = SIDE + 2 * REACH;

// The positions, with the light that each loses, and the normals of the texels that the workgroup reads.
var<workgroup> points: array<vec4f, SHARED_SIDE * SHARED_SIDE>;
var<workgroup> normals: array<vec3f, SHARED_SIDE * SHARED_SIDE>;

@compute @workgroup_size(SIDE, SIDE)
fn filterOcclusion(
    @builtin(workgroup_id) block: vec3u,
    @builtin(local_invocation_id) thread: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    selectView(block.z);
    let corner = firstTexel() + SIDE * vec2i(block.xy);
    for (var i = i32(lane); i < SHARED_SIDE * SHARED_SIDE; i += SIDE * SIDE) {
        let index = texelIndex(clamp(corner - REACH + vec2i(i % SHARED_SIDE, i / SHARED_SIDE), firstTexel(), lastTexel()));
        points[i] = vec4f(receivers[index].position, 1.0 - receivers[index].noisy);
        normals[i] = receivers[index].normal;
    }
    workgroupBarrier();
    let texel = corner + vec2i(thread.xy);
    let middle = (i32(thread.y) + REACH) * SHARED_SIDE + i32(thread.x) + REACH;
    let position = points[middle].xyz;
    let normal = normals[middle];
    if (any(texel > lastTexel()) || all(normal == vec3f())) {
        return;
    }
    let perGap = 1.0 / planeTolerance(position);
    var sum = vec2f();
    for (var y = -REACH; y <= REACH; y++) {
        for (var x = -REACH; x <= REACH; x++) {
            let point = points[middle + y * SHARED_SIDE + x];
            let onPlane = saturate(1.5 - abs(dot(point.xyz - position, normal)) * perGap);
            let alike = saturate(2.0 * dot(normals[middle + y * SHARED_SIDE + x], normal) - 0.5);
            sum += vec2f(point.w, 1.0) * (onPlane * alike * (select(1.0, 0.5, abs(x) == REACH) * select(1.0, 0.5, abs(y) == REACH)));
        }
    }
    receivers[texelIndex(texel)].filtered = 1.0 - sum.x / sum.y;
}
