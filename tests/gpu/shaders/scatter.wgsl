// For a heterogeneous table with buffers in slots 0 and 1 and a storage texture in slot 2.

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) i: u32) {
    let own = i % 2u;
    let word = i / 2u;
    tableStoreWord(own, word, tableLoadWord(own, word) + 100u * tableBufferLength(own) + tableLoadWord(2u, 0u));
    tableStoreWord(60000u, i, 7u);
    tableStoreTexel(2u, vec2u(i, 0u), vec4f(f32(i + 1u) / 255.0));
    tableStoreTexel(0u, vec2u(), vec4f(1.0));
}
