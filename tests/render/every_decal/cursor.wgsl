// Takes the place of paint/cursor.wgsl: every point tries every decal.

#include "paint/records.wgsl"

struct DecalCursor {
    left: u32,
}

fn startDecals(position: vec3f) -> DecalCursor {
    return DecalCursor(frame.decals);
}

fn nextDecal(cursor: ptr<function, DecalCursor>, decal: ptr<function, u32>) -> bool {
    if (cursor.left == 0u) {
        return false;
    }
    cursor.left--;
    *decal = cursor.left;
    return true;
}
