// Sums each cell's samples in 64-bit fixed point. Integers add up alike in any order, so a picture is repeatable.

#include "scene/vectors.wgsl"
#include "trace/paths.wgsl"

@group(2) @binding(4) var<storage, read_write> film: array<atomic<u32>>;

// Counts of the samples that cover the background, and of those that see the floor. The others are sums of two words.
const FILM_COVERED = 0u;
const FILM_ON_GROUND = 1u;
const FILM_RED = 2u;
// The light that reaches the floor, and that which would reach it if nothing stood there.
const FILM_GROUND_LIT = 8u;
const FILM_GROUND_BARE = 10u;

// A sum's upper word counts this much.
const FILM_UNIT = 256.0;

// A feature's sum is one word, which counts this much for 1.
const FEATURE_UNIT = 2047.0;

fn lateCellOf(cell: u32) -> u32 {
    return job.lateWord / job.filmWords + pixelOfCell(cell);
}

fn featureRecord(cell: u32) -> u32 {
    return job.featureWord + FEATURE_WORDS * pixelOfCell(cell);
}

fn blockRecord(block: vec2u) -> u32 {
    return job.blockWord + BLOCK_WORDS * (block.y * ((u32(job.filmSize.x) + TRACE_BLOCK - 1u) / TRACE_BLOCK) + block.x);
}

// The blocks at the film's edge are whole, so a few places lie outside it.
fn placesInStage() -> u32 {
    return atomicLoad(&film[job.listWord]) * TRACE_BLOCK * TRACE_BLOCK;
}

// Within the film.
fn pixelOfPlace(place: u32) -> vec2i {
    let block = atomicLoad(&film[job.listWord + 1u + place / (TRACE_BLOCK * TRACE_BLOCK)]);
    return vec2i(vec2u(block & 0xffffu, block >> 16u) * TRACE_BLOCK + vec2u(place, place / TRACE_BLOCK) % TRACE_BLOCK);
}

fn addWords(at: u32, low: u32, high: u32) {
    let carried = high + u32(atomicAdd(&film[at], low) > ~low);
    if (carried > 0u) {
        atomicAdd(&film[at + 1u], carried);
    }
}

fn addToCells(path: Path, word: u32, low: u32, high: u32) {
    if (job.learns != 0u) {
        return;
    }
    addWords(path.cell * job.filmWords + word, low, high);
    if (job.lateWord != 0u && path.sampleNumber >= job.firstLateSample) {
        addWords(lateCellOf(path.cell) * job.filmWords + word, low, high);
    }
}

fn countOnFilm(path: Path, word: u32) {
    addToCells(path, word, 1u, 0u);
}

fn addToFilm(path: Path, word: u32, value: f32) {
    // This also drops what is not a number.
    if (value > 0.0) {
        let units = min(value, BRIGHTEST) / FILM_UNIT;
        addToCells(path, word, u32(fract(units) * 0x1p32), u32(units));
    }
}

// A path does this once, at the first surface that is neither a mirror nor clear glass.
fn addFeatures(path: Path, albedo: vec3f, normal: vec3f) {
    if (job.featureWord == 0u || isSet(path.flags, PATH_HAS_FEATURES)) {
        return;
    }
    let at = featureRecord(path.cell);
    let colors = vec3u(round(saturate(albedo) * FEATURE_UNIT));
    let normals = bitcast<vec3u>(vec3i(round(normal * FEATURE_UNIT)));
    atomicAdd(&film[at], colors.r);
    atomicAdd(&film[at + 1u], colors.g);
    atomicAdd(&film[at + 2u], colors.b);
    atomicAdd(&film[at + 3u], normals.x);
    atomicAdd(&film[at + 4u], normals.y);
    atomicAdd(&film[at + 5u], normals.z);
}

fn filmCount(cell: u32, word: u32) -> f32 {
    return f32(atomicLoad(&film[cell * job.filmWords + word]));
}

fn filmSum(cell: u32, word: u32) -> f32 {
    return (filmCount(cell, word) * 0x1p-32 + filmCount(cell, word + 1u)) * FILM_UNIT;
}

fn addColorToFilm(path: Path, word: u32, color: vec3f) {
    addToFilm(path, word, color.r);
    addToFilm(path, word + 2u, color.g);
    addToFilm(path, word + 4u, color.b);
}

fn filmColor(cell: u32, word: u32) -> vec3f {
    return vec3f(filmSum(cell, word), filmSum(cell, word + 2u), filmSum(cell, word + 4u));
}

// Whether nothing but glass lies between the camera and the path's end, and the background is plain or transparent.
fn seesBackgroundThroughGlass(path: Path) -> bool {
    return job.glassWord != 0u && (path.flags & (PATH_ONLY_GLASS | PATH_UNCOVERED)) == PATH_ONLY_GLASS;
}

// Light that has bounced twice or more is held to this, since one rare, bright path would show as a firefly. From 256
// samples on, the limit grows with their square root, so the picture still converges to the truth.
fn fireflyLimit(path: Path) -> f32 {
    return select(BRIGHTEST, 10.0 * sqrt(max(f32(path.sampleNumber) / 256.0, 1.0)), bouncesOf(path) > 1u);
}

fn addLight(path: Path, light: vec3f) {
    let level = meanComponent(light);
    let limited = light * min(fireflyLimit(path) / max(level, 1e-20), 1.0);
    if (isSet(path.flags, PATH_CATCHES_SHADOW)) {
        addToFilm(path, FILM_GROUND_LIT, meanComponent(limited));
        return;
    }
    addColorToFilm(path, FILM_RED, limited);
}
