// Storage instancing: one group holds every object.

#include "forward/sorted.wgsl"

@group(2) @binding(0) var<storage, read> objects: array<DrawnObject>;

fn drawnObject(instance: u32) -> DrawnObject {
    return objects[instance];
}
