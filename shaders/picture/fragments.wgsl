// Per-pixel lists of blended fragments (Yang et al. 2010, "Real-Time Concurrent Linked List Construction on the GPU").
// `fragments` holds a header, the fragments, which are numbered from 1, and then the head of each pixel's list.

#include "scene/view.wgsl"

// The next fragment in the list, or 0, above a bit for each sample that this one covers.
const FRAGMENT_LINK = 0u;
const FRAGMENT_DEPTH = 1u;
// The triangle's id, which settles depth ties.
const FRAGMENT_ID = 2u;
// Two words: its pixel and view while it waits to be shaded, then its colour and alpha.
const FRAGMENT_PAYLOAD = 3u;

fn headAddress(pixel: vec2i) -> u32 {
    return LIST_HEADER_WORDS + view.fragmentCapacity * FRAGMENT_WORDS + pixelIndex(pixel);
}

fn fragmentAddress(fragment: u32) -> u32 {
    return LIST_HEADER_WORDS + (fragment - 1u) * FRAGMENT_WORDS;
}

fn packColor(color: vec4f) -> vec2u {
    let finite = min(max(color, vec4f(0.0, 0.0, 0.0, -1.0)), vec4f(BRIGHTEST));
    return vec2u(pack2x16float(finite.rg), pack2x16float(finite.ba));
}

fn unpackColor(words: vec2u) -> vec4f {
    return vec4f(unpack2x16float(words.x), unpack2x16float(words.y));
}
