// A thread draws a triangle by testing each pixel of a rectangle around it. For a thin one that is sheared, to follow it.

#include "raster/scan.wgsl"

// `length` steps along x, or along y if it is steep, with `width` pixels across at each.
struct Band {
    isSheared: bool,
    isSteep: bool,
    // Along and across.
    start: vec2i,
    length: i32,
    width: i32,
    // The way across from `start`: at the first step, and what each adds. They have BAND_SHIFT bits of fraction.
    offset: i32,
    slope: i32,
}

const BAND_SHIFT = 16u;

fn pixelsIn(band: Band) -> i32 {
    return band.length * band.width;
}

fn uprightBand(rect: Rect) -> Band {
    let size = rect.high - rect.low + 1;
    return Band(false, false, rect.low, size.x, size.y, 0, 0);
}

fn longer(a: vec2i, b: vec2i) -> vec2i {
    return select(a, b, max(abs(b.x), abs(b.y)) > max(abs(a.x), abs(a.y)));
}

// For a snapped triangle, from `skipped` steps into its rectangle. It is exact enough for 256 steps.
fn shearedBand(setup: Setup, skipped: i32) -> Band {
    let a = setup.edges[0].anchor;
    let b = setup.edges[1].anchor - a;
    let c = setup.edges[2].anchor - a;
    // In integers, so that every kernel takes the same side.
    let longest = longer(longer(b, c), c - b);
    let isSteep = abs(longest.y) > abs(longest.x);
    let side = vec2f(longest);
    let slope = select(side.y, side.x, isSteep) / select(side.x, side.y, isSteep);
    // It gives a point's distance across the band, in pixels.
    let across = select(vec2f(-slope, 1.0), vec2f(1.0, -slope), isSteep) * (1.0 / f32(SUBPIXELS));
    let heights = vec2f(dot(across, vec2f(b)), dot(across, vec2f(c)));
    // How far across a sample can be from its pixel's centre, and a margin for rounding.
    let reach = select(0.0, 0.375 + 0.125 * abs(slope), SAMPLES > 1u) + 0.02;
    let lowest = min(min(heights.x, heights.y), 0.0) - reach;
    let highest = max(max(heights.x, heights.y), 0.0) + reach;
    let first = setup.rect.low + select(vec2i(skipped, 0), vec2i(0, skipped), isSteep);
    let size = setup.rect.high - first + 1;
    let scale = f32(1u << BAND_SHIFT);
    let offset = (lowest + 1.0 - dot(across, vec2f(pixelCenter(first) - a))) * scale;
    return Band(true, isSteep, select(first, first.yx, isSteep), select(size.x, size.y, isSteep), i32(highest - lowest) + 1, i32(offset), i32(slope * scale));
}

// The part of `rect` that holds the band.
fn boundsOf(band: Band, rect: Rect) -> Rect {
    let ends = band.start.y + (vec2i(band.offset, band.offset + (band.length - 1) * band.slope) >> vec2u(BAND_SHIFT));
    let low = vec2i(band.start.x, min(ends.x, ends.y));
    let high = vec2i(band.start.x + band.length, max(ends.x, ends.y) + band.width) - 1;
    return Rect(max(select(low, low.yx, band.isSteep), rect.low), min(select(high, high.yx, band.isSteep), rect.high));
}

fn drawBand(inputs: FragmentInputs, setup: Setup, band: Band) {
    let limits = select(vec2i(setup.rect.low.y, setup.rect.high.y), vec2i(setup.rect.low.x, setup.rect.high.x), band.isSteep);
    let first = band.start + vec2i(0, band.offset >> BAND_SHIFT);
    let walk = startWalkNear(setup, select(first, first.yx, band.isSteep));
    let fraction = band.offset & ((1 << BAND_SHIFT) - 1);
    let steps = Rect(vec2i(0), vec2i(band.width, band.length) - 1);
    for (var step = steps.low; step.y <= steps.high.y; step = nextPixel(steps, step)) {
        let across = ((fraction + step.y * band.slope) >> BAND_SHIFT) + step.x;
        let offset = select(vec2i(step.y, across), vec2i(across, step.y), band.isSteep);
        let inside = samplesInside(walk, offset);
        if (any(inside) && (!band.isSheared || (first.y + across >= limits.x && first.y + across <= limits.y))) {
            let pixel = select(first, first.yx, band.isSteep) + offset;
            let depths = sampleDepths(setup, pixel);
            emit(inputs, pixel, keptSamples(setup, pixel, inside, depths), depths, setup);
        }
    }
}
