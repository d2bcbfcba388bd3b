// The visibility buffer on core WebGPU. A batch is drawn twice by one pipeline, so that depths repeat exactly: first for
// the nearest depth, then for the latest triangle that has it.

#include "scene/view.wgsl"

struct VisibleSurface {
    id: atomic<u32>,
    depth: atomic<u32>,
}

@group(2) @binding(5) var<storage, read_write> visibility: array<VisibleSurface>;

fn visibleDepth(index: u32) -> f32 {
    return bitcast<f32>(atomicLoad(&visibility[index].depth));
}

fn writeVisibility(index: u32, depth: f32, id: u32) {
    let bits = bitcast<u32>(depth);
    if (batch.step == STEP_FIRST_DEPTH) {
        atomicMax(&visibility[index].depth, bits);
    } else if (batch.step == STEP_LATER_DEPTH) {
        if (atomicMax(&visibility[index].depth, bits) < bits) {
            atomicStore(&visibility[index].id, 0u);
        }
    } else if (atomicLoad(&visibility[index].depth) == bits) {
        atomicMax(&visibility[index].id, id);
    }
}

fn revisitsPatches() -> bool {
    return batch.step == STEP_ID;
}
