// What the back ends that are bind groups share: a record for each slot.

#include "table/kinds.wgsl"

// x: the slot's kind in the low six bits, none if it is empty. y: a texture's width and height, 16 bits each.
// The rest is the back end's.
@group(3) @binding(0) var<storage, read> tableRecords: array<vec4u>;

// The slot's record if it holds one of these kinds, else zeros.
fn tableRecord(slot: u32, kinds: u32) -> vec4u {
    let last = arrayLength(&tableRecords) - 1u;
    let record = tableRecords[min(slot, last)];
    return select(vec4u(), record, slot <= last && (record.x & kinds) != 0u);
}

fn tableUnpack(packed: u32) -> vec2u {
    return vec2u(packed & 0xffffu, packed >> 16u);
}

fn tableHasKind(slot: u32, kinds: u32) -> bool {
    return tableRecord(slot, kinds).x != 0u;
}

// The size of the top level; 1x1 if the slot holds no texture.
fn tableDimensions(textureSlot: u32) -> vec2u {
    let record = tableRecord(textureSlot, TABLE_2D | TABLE_ARRAY | TABLE_CUBE | TABLE_STORAGE_TEXTURE);
    return max(tableUnpack(record.y), vec2u(1u));
}
