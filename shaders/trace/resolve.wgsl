// Turns the film into pixels. Each cell is tone-mapped by itself, as a sample of the rasteriser is, so that a very bright
// edge is as smooth as any other.

#include "denoise/blend.wgsl"
#include "picture/display_colors.wgsl"
#include "picture/store.wgsl"

@group(2) @binding(5) var<uniform> job: TraceJob;
@group(2) @binding(6) var picture: texture_storage_2d<rgba8unorm, write>;
@group(2) @binding(7) var radianceOut: texture_storage_2d<rgba16float, write>;
@group(2) @binding(8) var<storage, read> denoised: array<vec4f>;

// Every four samples fall in a quarter of the pixel each. Only the trace's last stage can have ended within such a run.
fn samplesInCell(firstCell: u32, cell: u32, samples: u32) -> u32 {
    let cells = job.cellSpan * job.cellSpan;
    var count = samples / cells;
    var path = Path();
    path.cell = firstCell;
    for (path.sampleNumber = job.endSample - samples % cells; path.sampleNumber < job.endSample; path.sampleNumber++) {
        count += u32(cellWithinPixel(randomPair(path, FOR_CAMERA)) == cell);
    }
    return count;
}

// What all the cells of a pixel share.
struct Pixel {
    means: FilmSums,
    shadow: f32,
    background: vec4f,
    light: Denoised,
    // How much more of the background shows once it is denoised.
    clearing: vec3f,
}

// An opaque pixel stays opaque, and an empty one empty.
fn clearingOf(pixel: vec2i, means: FilmSums) -> vec3f {
    let covered = means.covered.x + means.covered.y;
    let isOpaque = covered > 0.9999 && all(means.glass == vec3f(0.0));
    if (isOpaque || (covered == 0.0 && (means.covered.z == 0.0 || groundAlpha(pixel, 1.0) == 0.0))) {
        return vec3f(0.0);
    }
    let clean = denoisedAt(SIGNAL_OPACITY, pixel);
    return (signalOf(SIGNAL_OPACITY, pixel, means) - saturate(clean.mean)) * clean.share;
}

// The network sees whole pixels. A bright one that it hardly changes, such as a highlight, keeps the proportions of its cells. In
// any other they are mostly noise.
fn denoisedLight(cell: FilmSums, pixel: Pixel) -> vec3f {
    let even = vec3f(shareOf(cell.covered.x, pixel.means.covered.x));
    let own = select(even, cell.light / pixel.means.light, pixel.means.light > vec3f(1e-6));
    let change = shareOf(distance(pixel.light.mean, pixel.means.light), length(pixel.light.mean));
    let keeps = smoothstep(0.2, 0.5, maxComponent(pixel.light.mean)) * (1.0 - smoothstep(0.4, 1.0, change + pixel.light.noise / 60.0));
    return mix(cell.light, pixel.light.mean * mix(even, own, keeps), pixel.light.share);
}

// A cell gives up alpha by how much it has, and gains it by how much it lacks.
fn clearingOfCell(alpha: f32, pixel: Pixel) -> f32 {
    let clearing = meanComponent(pixel.clearing);
    let mean = dot(pixel.means.covered, vec3f(1.0, 0.0, pixel.shadow));
    let isPartial = mean < 0.9999 && clearing < 0.0;
    return clearing * select(shareOf(alpha, mean), (1.0 - alpha) / (1.0 - mean), isPartial);
}

// The floor is a black layer, as dense as the whole pixel's shadow.
fn resolveCell(index: u32, samples: f32, pixel: Pixel) -> vec4f {
    var cell = FilmSums();
    addCell(&cell, index, 1.0 / samples);
    var lit = vec4f(denoisedLight(cell, pixel), dot(cell.covered, vec3f(1.0, 0.0, pixel.shadow)));
    var unlit = vec4f(0.0);
    if (job.unlitWord != 0u) {
        unlit = vec4f(filmColor(index, job.unlitWord) / samples, cell.covered.y);
    }
    var behindGlass = vec4f(0.0);
    if (any(pixel.means.glass > vec3f(0.0))) {
        let clean = (pixel.means.glass + pixel.clearing) * shareOf(cell.covered.x, pixel.means.covered.x);
        // Noise can make it seem that glass passes more than it covers.
        behindGlass = backgroundThroughGlass(clamp(select(cell.glass, clean, any(pixel.clearing != vec3f(0.0))), vec3f(0.0), vec3f(lit.a)));
    } else {
        lit.a = saturate(lit.a - clearingOfCell(lit.a, pixel));
    }
    lit += vec4f(behindGlass.rgb, 0.0) + pixel.background * saturate(1.0 - lit.a - unlit.a);
    return toneMapSample(lit, unlit, behindGlass.a);
}

@compute @workgroup_size(8, 8)
fn resolve(@builtin(global_invocation_id) thread: vec3u) {
    if (any(vec2i(thread.xy) >= view.tileSize)) {
        return;
    }
    let place = view.tileOrigin + vec2i(thread.xy);
    let means = pixelMeans(place, false);
    let pixel = Pixel(means, groundShadowOf(place, means), backgroundRadiance(place), denoisedAt(SIGNAL_LIGHT, place), clearingOf(place, means));
    let first = firstCellOf(place);
    let total = sampleCounts(place).x;
    var sum = vec4f(0.0);
    for (var cell = 0u; cell < job.cellSpan * job.cellSpan; cell++) {
        let samples = f32(samplesInCell(first, cell, u32(total)));
        sum += resolveCell(first + cell, max(samples, 1.0), pixel) * samples;
    }
    if (job.isUnderlay != 0u) {
        textureStore(radianceOut, thread.xy, min(sum / total, vec4f(BRIGHTEST)));
    } else {
        storePixel(place, sum / total);
    }
}
