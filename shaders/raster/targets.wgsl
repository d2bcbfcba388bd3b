// The hardware rasteriser's samples, in a renderer that has none. Any other puts read_targets.wgsl in place of this file.

fn targetDepth(pixel: vec2i, sampleNumber: u32) -> f32 {
    return 0.0;
}

fn targetId(pixel: vec2i, sampleNumber: u32) -> u32 {
    return 0u;
}
