// The visibility buffer, where a device has a 64-bit maximum and no other 64-bit operation. It cannot read a depth, so
// masked surfaces, which save much by doing that, are left to visibility_32.wgsl. The first word is the less significant.

enable atomic_vec2u_min_max;

@group(2) @binding(5) var<storage, read_write> visibility: array<atomic<vec2u>>;

fn writeVisibility(index: u32, depth: f32, id: u32) {
    atomicStoreMax(&visibility[index], vec2u(id, bitcast<u32>(depth)));
}

fn revisitsPatches() -> bool {
    return false;
}
