// Walks the decals that touch a point's cell, from the top of the stack down.

#include "paint/records.wgsl"

struct DecalCursor {
    firstChunk: u32,
    chunk: u32,
    cell: u32,
    // Those of `chunk` that are still to come.
    marks: u32,
}

fn binWord(word: u32) -> u32 {
    return textureLoad(decalBins, binAddress(word), 0).x;
}

fn startDecals(position: vec3f) -> DecalCursor {
    let cell = cellAt(position, BLOCKS * CELLS, frame.decalSlicing);
    let block = cellNumber(cell / CELLS, BLOCKS);
    let first = binWord(2u * block);
    return DecalCursor(first, first + binWord(2u * block + 1u), cellNumber(cell % CELLS, CELLS), 0u);
}

// False when there are no more.
fn nextDecal(cursor: ptr<function, DecalCursor>, decal: ptr<function, u32>) -> bool {
    while (cursor.marks == 0u) {
        if (cursor.chunk == cursor.firstChunk) {
            return false;
        }
        cursor.chunk--;
        cursor.marks = binWord(chunkWord(cursor.chunk) + CHUNK_DECALS + cursor.cell);
    }
    let bit = firstLeadingBit(cursor.marks);
    cursor.marks ^= 1u << bit;
    *decal = binWord(chunkWord(cursor.chunk) + bit);
    return true;
}
