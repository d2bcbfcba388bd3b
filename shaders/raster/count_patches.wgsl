// Runs after each dispatch of `drawTriangles`. It turns the counts of patches and strips into the indirect dispatches
// that follow, and starts the lists of the next batch.

#include "raster/bins.wgsl"
#include "raster/patches.wgsl"
#include "raster/records.wgsl"

@group(2) @binding(0) var<storage, read_write> clusterCount: u32;
@group(2) @binding(1) var<storage, read_write> clusterCommand: vec3u;
@group(2) @binding(2) var<storage, read_write> commands: array<vec3u, 2>;
@group(2) @binding(3) var<storage, read_write> binCommand: vec3u;

fn commandFor(items: u32, perWorkgroup: u32) -> vec3u {
    return vec3u(foldedSize((items + perWorkgroup - 1u) / perWorkgroup), 1u);
}

@compute @workgroup_size(1)
fn countPatches() {
    let counts = vec2u(atomicExchange(&patches.count, 0u), atomicExchange(&patches.stripCount, 0u));
    let ready = select(vec2u(), counts, counts.x + counts.y <= arrayLength(&patches.items));
    patches.peak = max(patches.peak, counts.x + counts.y + 1u);
    patches.ready = ready;
    records.peak = max(records.peak, atomicExchange(&records.count, 0u));
    atomicStore(&links.count, 0u);
    atomicStore(&links.listedBins, 0u);
    commands = array(commandFor(ready.y, STRIPS_PER_WORKGROUP), commandFor(ready.x, PATCHES_PER_WORKGROUP));
    binCommand = vec3u(BINS_IN_DISPATCH_ROW, 0u, 1u);
    clusterCount = 0u;
    clusterCommand = vec3u();
}
