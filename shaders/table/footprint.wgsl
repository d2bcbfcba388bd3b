// The mip level and the anisotropic taps for a pixel, where the hardware cannot be left to choose them.

// What a pixel covers: `taps` samples of level `lod`, spread evenly from one end of `axis` to the other.
struct TableFootprint {
    lod: f32,
    taps: u32,
    axis: vec2f,
}

// `size` is that of the top level.
fn tableFootprint(size: vec2f, anisotropy: u32, ddx: vec2f, ddy: vec2f) -> TableFootprint {
    let x = ddx * size;
    let y = ddy * size;
    if anisotropy <= 1u {
        // Vulkan 1.3, "Scale Factor Operation".
        return TableFootprint(0.5 * log2(max(max(dot(x, x), dot(y, y)), 1e-20)), 1u, vec2f());
    }
    // The pixel is an ellipse whose squared axes are the eigenvalues of J * transpose(J) (Heckbert 1989, "Fundamentals of
    // Texture Mapping and Image Warping"). Less than a texel across, it is as wide as the bilinear filter.
    let diagonal = x * x + y * y;
    let skew = 2.0 * (x.x * x.y + y.x * y.y);
    let gap = length(vec2f(diagonal.x - diagonal.y, skew));
    let axes = sqrt(max(0.5 * (diagonal.x + diagonal.y + vec2f(gap, -gap)), vec2f(1.0)));
    let width = max(axes.y, axes.x / f32(anisotropy));
    let lean = abs(diagonal.x - diagonal.y) + gap + 1e-10;
    let direction = normalize(select(vec2f(skew, lean), vec2f(lean, skew), diagonal.x > diagonal.y));
    // A nearly round pixel takes one tap, and the taps move apart smoothly as it stretches.
    let taps = clamp(u32(axes.x / width + 0.9), 1u, anisotropy);
    return TableFootprint(log2(width), taps, direction * (axes.x - width) / size);
}

// From the pixel's own coordinates to those of one of its taps.
fn tableTapOffset(footprint: TableFootprint, tap: u32) -> vec2f {
    let gaps = f32(footprint.taps - 1u);
    return footprint.axis * (f32(tap) - 0.5 * gaps) / max(gaps, 1.0);
}
