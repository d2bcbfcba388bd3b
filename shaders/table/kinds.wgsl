// What a slot of the resource table may hold.

const TABLE_2D = 1u;
const TABLE_ARRAY = 2u;
const TABLE_CUBE = 4u;
const TABLE_SAMPLER = 8u;
const TABLE_BUFFER = 16u;
const TABLE_STORAGE_TEXTURE = 32u;

fn tableHas(slot: u32) -> bool {
    return tableHasKind(slot, 63u);
}
