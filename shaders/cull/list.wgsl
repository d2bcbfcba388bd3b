// Lists the clusters that survive culling, in any order. The module adds `survives`.

#include "cull/append.wgsl"
#include "cull/bounds.wgsl"

var<workgroup> survivors: atomic<u32>;
var<workgroup> firstPlace: u32;

@compute @workgroup_size(CULL_BLOCK)
fn cullClusters(@builtin(global_invocation_id) thread: vec3u, @builtin(local_invocation_index) lane: u32) {
    selectView(thread.z);
    // wgpu-native does not clear workgroup memory, though WGSL promises it.
    if (lane == 0u) {
        atomicStore(&survivors, 0u);
    }
    workgroupBarrier();
    let index = batch.first + thread.x;
    let isListed = index < batch.clusterCount && survives(index);
    var place = 0u;
    if (isListed) {
        place = atomicAdd(&survivors, 1u);
    }
    workgroupBarrier();
    if (isListed && place == 0u) {
        firstPlace = allocateClusters(atomicLoad(&survivors));
    }
    workgroupBarrier();
    if (isListed) {
        listed.items[firstPlace + place] = visibleItem(index);
    }
}
