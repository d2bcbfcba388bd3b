// Says what the one pixel of a tile shows. It runs once for each page, and the last run clears the pixel.

#include "material/table_textures.wgsl"
#include "paint/decals.wgsl"
#include "shade/interpolate.wgsl"

@group(2) @binding(3) var<storage, read_write> visibility: array<vec2u>;
@group(2) @binding(4) var<storage, read_write> result: PickResult;

@compute @workgroup_size(1)
fn pick() {
    let found = visibility[0];
    if (found.y == 0u) {
        result = PickResult();
    } else if (isInBatch(clusterOf(found.x))) {
        let cluster = clusterOf(found.x);
        let surface = surfaceAt(loadTriangle(cluster, found.x), view.tileOrigin);
        let toViewer = directionToViewer(surface.position);
        result = PickResult(surface.position, cluster.placement + 1u, faceNormal(surface, toViewer), 0u);
        if (PAINTED) {
            result.decal = paintAt(surface, toViewer).top;
        }
    }
    if (batch.step == STEP_FINISH) {
        visibility[0] = vec2u();
    }
}
