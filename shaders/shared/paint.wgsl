// Decals and particles.

// A decal is a run of 16-byte rows. paint/records.wgsl reads them.
struct DecalRecord {
    position: vec3f,
    // How far it reaches; 0 where it was removed.
    depth: f32,
    positionRest: vec3f,
    // 1 for a frustum, whose half sizes are at a distance of 1, and 0 for a box.
    spread: f32,
    right: vec3f,
    halfWidth: f32,
    forward: vec3f,
    halfHeight: f32,
    color: vec4f,
    // Slots in the resource table: the image's, and the roughness map's above 16 bits of the normal map's.
    image: u32,
    maps: u32,
    roughness: f32,
    id: u32,
}

const DECAL_ROWS = 6u;
// In place of a slot.
const NO_IMAGE = 65535u;

// The frustum is cut into blocks, and each block into cells.
const BLOCK_COLUMNS = 8u;
const BLOCK_ROWS = 4u;
const BLOCK_SLICES = 16u;
const BLOCK_COUNT = 512u;
const CELL_COLUMNS = 8u;
const CELL_ROWS = 8u;
const CELL_SLICES = 4u;
const CELL_COUNT = 256u;

// A block lists its decals in chunks, bottom first. The bins start with each block's first chunk and count of chunks.
// Then come each decal's occluders, and then the chunks: the decals' indices, and for each cell a word with a bit for
// each of them.
const CHUNK_DECALS = 32u;
const BIN_HEADER_WORDS = 1024u;
// A decal's occluders are the rows of the BVH's leaves that it touches, with 0 after the last. If there are more than
// this, the first is BVH_NONE.
const DECAL_OCCLUDERS = 6u;
const BIN_CHUNK_WORDS = 288u;
const BINS_WIDTH = 8192u;
// While it waits for its cells, a chunk is its block, its count of decals and their indices.
const LISTED_CHUNK_WORDS = 34u;

struct EmitterRecord {
    position: vec3f,
    radius: f32,
    positionRest: vec3f,
    spread: f32,
    velocity: vec3f,
    drag: f32,
    gravity: vec3f,
    lifetime: f32,
    firstColor: vec4f,
    lastColor: vec4f,
    size: vec2f,
    // As a float and what rounding left out.
    start: vec2f,
    firstParticle: u32,
    count: u32,
    seed: u32,
    // Whether it loops, above 16 bits of its image's slot.
    loopsAndImage: u32,
}

struct ParticleStep {
    // As a float and what rounding left out.
    time: vec2f,
    particles: u32,
    emitters: u32,
}

struct Particle {
    // From the view's origin.
    position: vec3f,
    // 0 while it is not alive.
    size: f32,
    // Half floats.
    redGreen: u32,
    blueAlpha: u32,
    image: u32,
}

const PARTICLES_PER_WORKGROUP = 64u;
