// Says which clusters a view may see. The module adds list.wgsl.

#include "cull/bounds.wgsl"
#include "cull/occlusion.wgsl"

@group(2) @binding(6) var<storage, read> pyramid: array<f32>;
// A bit for each cluster that was hidden when last tested. It is only a guess, so stale bits do no harm.
@group(2) @binding(7) var<storage, read_write> wasHidden: array<atomic<u32>>;

fn survivesOcclusion(index: u32, box: Box, instance: Instance) -> bool {
    if (batch.occlusion == OCCLUSION_IGNORED) {
        return true;
    }
    let bit = 1u << (index % 32u);
    let guessedHidden = (atomicLoad(&wasHidden[index / 32u]) & bit) != 0u;
    if (batch.occlusion == OCCLUSION_EARLY) {
        return !guessedHidden;
    }
    let isHidden = isBehindPyramid(box, instance, (clusterTraits(clusters[index]) & TRAIT_LINE_OR_POINT) != 0u);
    if (isHidden != guessedHidden) {
        atomicXor(&wasHidden[index / 32u], bit);
    }
    return !isHidden && (guessedHidden || batch.occlusion == OCCLUSION_TESTED);
}

// Tests the object, and then the cluster if the object has several.
fn survives(index: u32) -> bool {
    let cluster = clusters[index];
    if (!isInStyledBatch(cluster) || (clusterTraits(cluster) & view.hiddenTraits) != 0u) {
        return false;
    }
    let instance = instanceAt(cluster.instance);
    if ((instance.flags & INSTANCE_HIDDEN) != 0u) {
        return false;
    }
    var box = pageBox(cluster.shape + SHAPE_BOX);
    let isPosed = box.extent.x < 0.0;
    if (!isPosed && !isInFrustum(box, instance, FRUSTUM_PLANES)) {
        return false;
    }
    let boxes = page[cluster.shape + SHAPE_CLUSTER_BOXES];
    if (boxes != 0u) {
        box = pageBox(boxes + clusterRun(cluster) * BOX_WORDS);
        if (!isInFrustum(box, instance, FRUSTUM_PLANES)) {
            return false;
        }
    }
    if (view.section != 0u && cutOfPlacedBox(box, instance).whole != 0u) {
        return false;
    }
    return survivesOcclusion(index, box, instance);
}
