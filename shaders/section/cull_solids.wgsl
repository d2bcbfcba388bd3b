// Lists the clusters that can bound a cap. A solid that no entry plane crosses is left as often as it is entered.

#include "cull/bounds.wgsl"
#include "section/solids.wgsl"

@group(2) @binding(6) var<storage, read> solids: array<Solid>;

fn survives(index: u32) -> bool {
    let cluster = clusters[index];
    let solid = solids[index];
    if (solid.kind == 0u || !boundsSolid(clusterTraits(cluster)) || !isInStyledBatch(cluster)) {
        return false;
    }
    let instance = instanceAt(cluster.instance);
    let node = cutOfPlacedBox(Box(0.5 * (solid.high + solid.low), 0.5 * (solid.high - solid.low)), instance);
    let isCrossed = solid.isPosed != 0u || solid.kind == SOLID_GROUP || (node.whole == 0u && (node.some & view.sectionEntries) != 0u);
    if (!isCrossed || (instance.flags & INSTANCE_HIDDEN) != 0u) {
        return false;
    }
    let box = clusterBox(cluster);
    return isInFrustum(box, instance, FRUSTUM_PLANES - 1) && (cutOfPlacedBox(box, instance).whole & view.sectionEntries) == 0u;
}
