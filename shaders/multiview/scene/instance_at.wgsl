// An instance as the view has it: the scene's, or a copy of the view's own. The module declares `instances`.

#include "scene/rows.wgsl"
#include "scene/view.wgsl"

// Two words for each of the scene's instances: its place among a view's own, and its object. The views' own follow.
@group(0) @binding(16) var viewRows: texture_2d<u32>;

fn viewRow(row: u32) -> vec4u {
    return textureLoad(viewRows, rowAddress(row), 0);
}

fn instanceAt(index: u32) -> Instance {
    var instance = instances[index];
    if (view.ownInstances == 0u && view.onlyObject == 0u) {
        return instance;
    }
    let pair = viewRow(index / 2u);
    let entry = select(pair.xy, pair.zw, index % 2u == 1u);
    if (entry.x < view.ownInstances) {
        let row = view.firstOwnRow + 4u * entry.x;
        let last = viewRow(row + 3u);
        let rows = array(bitcast<vec4f>(viewRow(row)), bitcast<vec4f>(viewRow(row + 1u)), bitcast<vec4f>(viewRow(row + 2u)));
        instance = Instance(rows, bitcast<vec3f>(last.xyz), last.w);
    }
    instance.flags |= select(INSTANCE_HIDDEN, 0u, view.onlyObject == 0u || view.onlyObject == entry.y);
    return instance;
}
