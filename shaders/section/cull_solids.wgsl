// Lists the clusters that can bound a cap. A solid that no entry plane crosses is left as often as it is entered.

#include "cull/list.wgsl"
#include "section/solids.wgsl"

@group(2) @binding(6) var<storage, read> solids: array<Solid>;

fn survives(index: u32) -> bool {
    let cluster = clusters[index];
    let solid = solids[index];
    if (solid.isSolid == 0u || !boundsSolid(clusterTraits(cluster)) || !isInStyledBatch(cluster)) {
        return false;
    }
    let placement = placements[cluster.placement];
    let node = cutOfPlacedBox(Box(0.5 * (solid.high + solid.low), 0.5 * (solid.high - solid.low)), placement);
    let isCrossed = solid.isPosed != 0u || (node.whole == 0u && (node.some & view.sectionEntries) != 0u);
    if (!isCrossed || (placement.flags & PLACEMENT_HIDDEN) != 0u) {
        return false;
    }
    let box = clusterBox(cluster);
    return isInFrustum(box, placement, FRUSTUM_PLANES - 1) && (cutOfPlacedBox(box, placement).whole & view.sectionEntries) == 0u;
}
