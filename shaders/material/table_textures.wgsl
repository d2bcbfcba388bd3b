// Bindless: every texture comes from the resource table.

#include "material/records.wgsl"

fn sampleRole(role: u32, texture: MaterialTexture, uv: Uv) -> vec4f {
    return sampleSlots(texture.slots, uv);
}
