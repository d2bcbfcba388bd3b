// The hardware rasteriser's stages, which only pass on what compute has prepared (raster/hardware_triangles.wgsl).

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, first) id: u32,
}

@vertex
fn placeForDepth(@location(0) clip: vec4f) -> @builtin(position) vec4f {
    return clip;
}

@vertex
fn placeForId(@location(0) clip: vec4f, @location(1) word: u32) -> Corner {
    return Corner(clip, word);
}

// No 32-bit integer format can be multisampled.
@fragment
fn writeId(@location(0) @interpolate(flat, first) id: u32) -> @location(0) vec2u {
    return vec2u(id & 0xffffu, id >> 16u);
}
