// Lists a batch's contested clusters to be drawn again, and clears the probes.

#include "cull/append.wgsl"
#include "raster/probes.wgsl"
#include "scene/objects.wgsl"

struct Probe {
    latestId: u32,
    latestBin: u32,
    invertedEarliestId: u32,
    earliestBin: u32,
}

// For each cluster of each view: the batch's serial number after its first contested probe, and one more once it is listed.
@group(2) @binding(4) var<storage, read_write> listedIn: array<atomic<u32>>;
@group(2) @binding(6) var<storage, read_write> probes: array<Probe>;

// A surface that passes through another ties with it at a stray probe, so a cluster is listed only at its second.
fn countProbe(index: u32) {
    let mark = viewIndex * batch.clusterCount + index;
    if (atomicMax(&listedIn[mark], batch.serial) != batch.serial || atomicMax(&listedIn[mark], batch.serial + 1u) != batch.serial) {
        return;
    }
    listed.items[allocateClusters(1u)] = index | (viewIndex << VIEW_SHIFT) | CROSSED;
}

@compute @workgroup_size(PROBES_PER_WORKGROUP)
fn findContested(@builtin(global_invocation_id) thread: vec3u) {
    selectView(thread.z);
    let count = probesPerRow() * u32(view.tileSize.y);
    if (thread.x >= count) {
        return;
    }
    let index = viewIndex * count + thread.x;
    let probe = probes[index];
    if (probe.latestBin == 0u) {
        return;
    }
    if (probe.latestId != ~probe.invertedEarliestId) {
        // Another batch's probe is left for that batch.
        if (!isInStyledBatch(clusterOf(probe.latestId))) {
            return;
        }
        countProbe(probe.latestId / CLUSTER_TRIANGLES);
    }
    probes[index] = Probe();
}
