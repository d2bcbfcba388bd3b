// What the kernels that write into a page have in common.

#include "scene/dispatch.wgsl"
#include "scene/shape.wgsl"

@group(0) @binding(0) var<storage, read_write> page: array<u32>;
// The offset of a record, and which run of it to work on.
@group(0) @binding(1) var<storage, read> jobs: array<vec2u>;

fn writeFloats(at: u32, value: vec4f, count: u32) {
    for (var i = 0u; i < count; i++) {
        page[at + i] = bitcast<u32>(value[i]);
    }
}
