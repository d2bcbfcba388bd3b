// A pixel's means, over all its samples or over the early ones. Noise is measured and removed in two signals.

#include "brdf/fresnel.wgsl"
#include "ground/fade.wgsl"
#include "trace/film.wgsl"

// Exposed radiance, premultiplied; and how much of a plain or transparent background is hidden.
const SIGNAL_LIGHT = 0u;
const SIGNAL_OPACITY = 1u;

// All of the pixel's samples, and the late ones.
fn sampleCounts(pixel: vec2i) -> vec2f {
    let at = blockRecord(vec2u(pixel - job.filmOrigin) / TRACE_BLOCK);
    return vec2f(vec2u(atomicLoad(&film[at]), atomicLoad(&film[at + 1u])));
}

struct FilmSums {
    light: vec3f,
    glass: vec3f,
    // Counts of samples: those that cover the background with light or with an unlit colour, and those on the floor.
    covered: vec3f,
    // The floor's light, and what it would be if nothing stood there.
    ground: vec2f,
}

fn addCell(sums: ptr<function, FilmSums>, cell: u32, factor: f32) {
    sums.light += factor * filmColor(cell, FILM_RED);
    sums.covered += factor * vec3f(filmCount(cell, FILM_COVERED), 0.0, filmCount(cell, FILM_ON_GROUND));
    if (job.glassWord != 0u) {
        sums.glass += factor * filmColor(cell, job.glassWord);
    }
    if (job.unlitWord != 0u) {
        sums.covered.y += factor * filmCount(cell, job.unlitWord + FILM_COLOR_WORDS);
    }
    if (hasGround()) {
        sums.ground += factor * vec2f(filmSum(cell, FILM_GROUND_LIT), filmSum(cell, FILM_GROUND_BARE));
    }
}

// Light that the tone map would cut off is left out, or the denoiser would spread a highlight over its neighbours. A few bright
// paths are not, as they may be all that a dark cell gets.
fn brightestCellSum(samples: f32) -> f32 {
    let white = select(16.0, 1.5, frame.toneMap != TONE_MAP_ACES && frame.toneMap != TONE_MAP_AGX);
    return select(FARTHEST, max(white * samples, 10.0), frame.targetKind == TARGET_PICTURE);
}

// Each sample weighs one over their number.
fn pixelMeans(pixel: vec2i, isEarly: bool) -> FilmSums {
    let counts = sampleCounts(pixel);
    let weight = 1.0 / max(counts.x - select(0.0, counts.y, isEarly), 1.0);
    var sums = FilmSums();
    let first = firstCellOf(pixel);
    let cells = job.cellSpan * job.cellSpan;
    var levels = vec2f(0.0);
    for (var cell = first; cell < first + cells; cell++) {
        addCell(&sums, cell, weight);
        let level = maxComponent(filmColor(cell, FILM_RED));
        levels += vec2f(min(level, brightestCellSum(counts.x / f32(cells))), level);
    }
    if (isEarly) {
        addCell(&sums, lateCellOf(first), -weight);
    }
    sums.light *= shareOf(levels.x, levels.y);
    return sums;
}

// The floor's alpha, if it loses this share of its light.
fn groundAlpha(pixel: vec2i, lost: f32) -> f32 {
    return groundOpacity(pixel, lost * fadeAround(groundPointAt(vec2f(pixel) + 0.5), frame.ground.lightReach));
}

fn groundShadowOf(pixel: vec2i, means: FilmSums) -> f32 {
    return select(0.0, groundAlpha(pixel, shareOf(means.ground.y - means.ground.x, means.ground.y)), hasGround());
}

fn signalOf(signal: u32, pixel: vec2i, means: FilmSums) -> vec3f {
    let opacity = dot(means.covered, vec3f(1.0, 1.0, groundShadowOf(pixel, means))) - means.glass;
    return clamp(select(opacity, means.light, signal == SIGNAL_LIGHT), vec3f(0.0), vec3f(BRIGHTEST));
}

fn meanSignal(signal: u32, pixel: vec2i, isEarly: bool) -> vec3f {
    return signalOf(signal, pixel, pixelMeans(pixel, isEarly));
}

// The albedo and the normal.
fn meanFeatures(pixel: vec2i) -> mat2x3f {
    let at = featureRecord(firstCellOf(pixel));
    let albedo = vec3u(atomicLoad(&film[at]), atomicLoad(&film[at + 1u]), atomicLoad(&film[at + 2u]));
    let normal = vec3u(atomicLoad(&film[at + 3u]), atomicLoad(&film[at + 4u]), atomicLoad(&film[at + 5u]));
    return mat2x3f(vec3f(albedo), vec3f(bitcast<vec3i>(normal))) * (1.0 / (FEATURE_UNIT * sampleCounts(pixel).x));
}

// About how many steps of 8 bits the picture changes by, for each unit of a signal with this value. The background is taken to be white.
fn displaySlope(signal: u32, value: vec3f) -> f32 {
    let level = select(saturate(1.0 - meanComponent(value)) + 0.1, meanComponent(value), signal == SIGNAL_LIGHT);
    return 116.0 * pow(level + 0.003, -0.55) / max(level * level, 1.0);
}
