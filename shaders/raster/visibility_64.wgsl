// The visibility buffer, where a device has 64-bit atomics: the nearest surface wins, and then the latest in the scene.

@group(2) @binding(5) var<storage, read_write> visibility: array<atomic<u64>>;

fn visibleDepth(index: u32) -> f32 {
    return bitcast<f32>(u32(atomicLoad(&visibility[index]) >> 32u));
}

fn writeVisibility(index: u32, depth: f32, id: u32) {
    atomicMax(&visibility[index], (u64(bitcast<u32>(depth)) << 32u) | u64(id));
}

fn revisitsPatches() -> bool {
    return false;
}
