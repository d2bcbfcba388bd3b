// The parts of recorded triangles, which share out their work evenly. A patch is a square of a bounding rectangle that
// waits to be binned. A strip is a stretch of a thin triangle that waits for a thread to draw it.

#include "scene/dispatch.wgsl"
#include "shared/view.wgsl"

struct Patches {
    count: atomic<u32>,
    peak: u32,
    stripCount: atomic<u32>,
    unused: u32,
    // How many patches and strips the latest dispatch of `drawTriangles` left. It takes the place of one item.
    ready: vec2u,
    // Patches from the start: a record, and a first pixel. Strips from the end: a record, and a range of steps.
    items: array<vec2u>,
}

@group(2) @binding(4) var<storage, read_write> patches: Patches;

// In bins, and in pixels.
const PATCH_BINS = 8u;
const PATCH_SIDE = PATCH_BINS * BIN_SIDE;
const PATCHES_PER_WORKGROUP = 16u;
const STRIPS_PER_WORKGROUP = 64u;
