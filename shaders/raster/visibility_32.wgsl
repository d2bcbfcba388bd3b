// The visibility buffer on core WebGPU. The scene is drawn twice: first for the nearest depth, then for the latest
// triangle that ties with it.

#include "scene/view.wgsl"

struct VisibleSurface {
    id: atomic<u32>,
    depth: atomic<u32>,
}

@group(2) @binding(5) var<storage, read_write> sharedVisibility: array<VisibleSurface>;

fn visibleDepth(index: u32) -> f32 {
    return bitcast<f32>(atomicLoad(&sharedVisibility[index].depth));
}

fn writeSample(index: u32, depth: f32, id: u32) {
    if (batch.step == STEP_DEPTH) {
        atomicMax(&sharedVisibility[index].depth, bitcast<u32>(depth));
    } else if (LINES_OR_POINTS && batch.step == STEP_CLEAR_ID) {
        atomicStore(&sharedVisibility[index].id, 0u);
        // It may be the hardware rasteriser's.
        atomicStore(&sharedVisibility[index].depth, bitcast<u32>(depth));
    } else {
        atomicMax(&sharedVisibility[index].id, id);
    }
}

fn writeOccupied(bin: u32) {
    atomicStore(&sharedVisibility[arrayLength(&sharedVisibility) - 1u - bin].id, 1u);
}

fn writeProbe(pixel: vec2i, depth: f32, id: u32, isFront: bool) {
}
