// Interleaves two bytes, so that the four children of a quadtree's node lie together.
fn mortonIndex(cell: vec2u) -> u32 {
    var bits = (cell | (cell << vec2u(4u))) & vec2u(0x0f0fu);
    bits = (bits | (bits << vec2u(2u))) & vec2u(0x3333u);
    bits = (bits | (bits << vec2u(1u))) & vec2u(0x5555u);
    return bits.x | (bits.y << 1u);
}
