// Pixels of the network's tensors.

#include "shared/denoise.wgsl"

fn tensorIndex(size: vec2i, group: u32, pixel: vec2i) -> u32 {
    return u32((i32(group) * size.y + pixel.y) * size.x + pixel.x);
}

fn packChannels(channels: vec4f) -> vec2u {
    return vec2u(pack2x16float(channels.xy), pack2x16float(channels.zw));
}

fn unpackChannels(words: vec2u) -> vec4f {
    return vec4f(unpack2x16float(words.x), unpack2x16float(words.y));
}
