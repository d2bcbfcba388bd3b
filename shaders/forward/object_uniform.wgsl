// One object a draw, chosen by a group of its own or by a dynamic offset.

#include "forward/sorted.wgsl"

@group(2) @binding(0) var<uniform> boundObject: DrawnObject;

fn drawnObject(instance: u32) -> DrawnObject {
    return boundObject;
}
