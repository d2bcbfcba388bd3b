// Bindless: every texture comes from the resource table.

#include "material/records.wgsl"

fn sampleRole(role: u32, slots: u32, uv: Uv) -> vec4f {
    return sampleSlots(slots, uv);
}
