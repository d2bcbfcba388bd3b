// The path tracer.

struct TraceJob {
    // The floor's unit normal, and minus its height along that. All zero without a floor.
    ground: vec4f,
    // As in Frame, whose own lens is that of the decals' bins.
    lensSlope: vec2f,
    lensOffset: vec2f,
    lensShift: vec2f,
    // For depth of field: the lens's radius, and the depth in focus.
    lensRadius: f32,
    focus: f32,
    // The depths of the camera's clip planes.
    clip: vec2f,
    seed: u32,
    // A stage of a trace adds these samples to the blocks that take part. The late ones are also summed apart, so that
    // noise can be measured against the early ones.
    firstSample: u32,
    endSample: u32,
    firstLateSample: u32,
    // A block with less noise than this, in steps of 8 bits, may sit the stage out.
    unseenNoise: f32,
    // The pixels of the film: a tile, and the margin that the denoiser needs.
    filmOrigin: vec2i,
    filmSize: vec2i,
    // The paths that a queue has room for, and how many a round may have.
    capacity: u32,
    width: u32,
    // A pixel has 1 or 2 cells of film a side, each of so many words.
    cellSpan: u32,
    filmWords: u32,
    // The word of a cell at which each optional sum starts, or 0 if it has none: what glass passes of the background,
    // and the unlit colours that skip the tone map.
    glassWord: u32,
    unlitWord: u32,
    // The word of the film at which each part after the cells starts: for each pixel one more cell with its late samples, and
    // its features for the denoiser, each 0 if there is none; a record for each block; and those that take part, after their count.
    lateWord: u32,
    featureWord: u32,
    blockWord: u32,
    listWord: u32,
    // Whether the paths only learn where the sky is seen from. In place of cells, the film then has the guide's histograms.
    learns: u32,
    // How many cells of the sky's guide may be used, and the row of the light tables at which they start.
    guideCells: u32,
    guideRow: u32,
    // How many signals have been denoised.
    denoisedSignals: u32,
    castsShadows: u32,
    // Whether the film is tone-mapped for the rasteriser to draw over, and not into the picture.
    isUnderlay: u32,
    // The square of the scene's radius.
    sceneArea: f32,
    // The emissive objects that are sampled, their triangles, and the levels of the tree over those.
    emitters: u32,
    emitterTriangles: u32,
    emitterLevels: u32,
}

// A round takes each path one ray further: the survivors of the last round first, and then fresh ones from the camera.
struct TraceRound {
    survivors: u32,
    fresh: u32,
    // Which of the two queues holds them.
    side: u32,
    // Of the first fresh path. Places are the pixels of the blocks that take part.
    place: u32,
    sampleNumber: u32,
    // Those of all rounds so far.
    raysLow: u32,
    raysHigh: u32,
    places: u32,
}

// The paths' buffer is a TraceRound, a row of counters, two queues of paths and a list of hits.
const TRACE_HEADER_ROWS = 3u;
const PATH_ROWS = 8u;
const HIT_ROWS = 2u;
const TRACE_WORKGROUP = 64u;
// A workgroup of fresh paths takes a square of pixels.
const TRACE_BLOCK = 8u;

const FILM_WORDS = 8u;
const FILM_WORDS_WITH_GROUND = 12u;
// A colour is three sums of two words. The unlit colour is followed by a count of their samples.
const FILM_COLOR_WORDS = 6u;
// An albedo and a normal.
const FEATURE_WORDS = 6u;
// A block's samples, how many of them are late, and whether it takes part.
const BLOCK_WORDS = 3u;

// The light tables are rows of 16 bytes: a tree over the sky, a tree over the emissive triangles, a row for each emissive
// object, and three for each of its triangles. Level k of a tree is 4^k rows, each with the weights of four children.
const SKY_LEVELS = 8u;
const SKY_ROWS = 21845u;
const EMITTER_TRIANGLE_ROWS = 3u;
// After those come the cells of trace/guide.wgsl. Each is a tree over the sky's top levels, and a row with its share.
const GUIDE_LEVELS = 4u;
const GUIDE_ROWS = 86u;
// A cell's histogram has a word for each leaf of that tree, and three counts.
const GUIDE_WORDS = 259u;

struct EmitterRun {
    // Of its first triangle: the id, and the place among the emissive ones.
    firstId: u32,
    firstSlot: u32,
    count: u32,
    unused: u32,
}
