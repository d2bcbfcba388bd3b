// Stores a uniform value, times a constant, at the place that comes with it.

struct Item {
    place: u32,
    value: u32,
}

@group(0) @binding(0) var<storage, read_write> results: array<u32>;
@group(2) @binding(0) var<uniform> item: Item;

override factor = 1u;

@compute @workgroup_size(1)
fn main() {
    results[item.place] = item.value * factor;
}
