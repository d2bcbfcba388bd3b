// Where a ray from the camera enters what the section keeps.

#include "scene/view.wgsl"

struct SectionEntry {
    plane: u32,
    depth: f32,
}

fn sectionEntry(place: vec2f) -> SectionEntry {
    // The ray is inside once it has passed the last of its entry planes.
    let farthest = view.worldFromScreen * vec4f(place, 0.0, 1.0);
    var depth = 2.0;
    var entry = 0u;
    for (var rest = view.sectionEntries; rest != 0u; rest &= rest - 1u) {
        let plane = firstTrailingBit(rest);
        let crossing = -dot(view.sectionPlanes[plane], farthest) / dot(view.sectionPlanes[plane], view.worldFromScreen[2]);
        entry = select(entry, plane, crossing < depth);
        depth = min(depth, crossing);
    }
    return SectionEntry(entry, depth);
}
