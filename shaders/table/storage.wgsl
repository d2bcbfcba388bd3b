// The storage buffers and storage textures of a heterogeneous table, for the fragment and compute stages.
//
// A buffer's record has its length in y and its first word in w. Reads that miss give zero, and writes do nothing.

#include "table/records.wgsl"

struct TableBuffer {
    words: array<u32>,
}

@group(3) @binding(4) var<storage, read_write> tableBuffers: binding_array<TableBuffer>;
@group(3) @binding(5) var tableStorageTextures: binding_array<texture_storage_2d<rgba8unorm, write>>;

// In 32-bit words.
fn tableBufferLength(bufferSlot: u32) -> u32 {
    return tableRecord(bufferSlot, TABLE_BUFFER).y;
}

fn tableLoadWord(bufferSlot: u32, index: u32) -> u32 {
    let buffer = tableRecord(bufferSlot, TABLE_BUFFER);
    if index >= buffer.y {
        return 0u;
    }
    return tableBuffers[buffer.z].words[buffer.w + index];
}

fn tableStoreWord(bufferSlot: u32, index: u32, value: u32) {
    let buffer = tableRecord(bufferSlot, TABLE_BUFFER);
    if index < buffer.y {
        tableBuffers[buffer.z].words[buffer.w + index] = value;
    }
}

fn tableStoreTexel(textureSlot: u32, position: vec2u, value: vec4f) {
    let image = tableRecord(textureSlot, TABLE_STORAGE_TEXTURE);
    if all(position < tableUnpack(image.y)) {
        textureStore(tableStorageTextures[image.z], position, value);
    }
}
