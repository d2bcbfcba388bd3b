// How a view is lit and tone-mapped.

// The floor that shows only shadows. A position, with a w of 1, is multiplied by the first three.
struct Ground {
    // Its height above the floor. All zero without one.
    plane: vec4f,
    // Its place on the floor, from the middle of the scene's footprint.
    right: vec4f,
    front: vec4f,
    halfFootprint: vec2f,
    // Half of what the map of the environment's shadow covers.
    halfMap: vec2f,
    // How far beyond the footprint the shadows of the environment go, and those of any light.
    reach: f32,
    lightReach: f32,
    strength: f32,
    // In pixels: how far from the picture's edges they start to fade.
    border: f32,
    // The places of the world's origin and of a crossing of the grid's major lines, which is near the scene.
    origin: vec2f,
    gridCrossing: vec2f,
    // The side of the grid's cells; 0 without a grid.
    gridCell: f32,
}

// One of the directions from which the environment's shadow is summed.
struct GroundStep {
    // In the environment's axes; and the level of the cube that is about as blurred as the directions are far apart.
    direction: vec3f,
    level: f32,
    // A caster at depth d blurs its shadow by x + y * d texels.
    blur: vec2f,
}

struct Frame {
    // The camera's axes in the world.
    right: vec3f,
    exposure: f32,
    up: vec3f,
    toneMap: u32,
    back: vec3f,
    background: u32,
    // Linear.
    backgroundColor: vec3f,
    targetKind: u32,
    // Half the view's width and height at distance d are slope * d + offset.
    lensSlope: vec2f,
    lensOffset: vec2f,
    // From the camera's axis to the picture's centre, to the right and up, in halves of the view.
    lensShift: vec2f,
    // Only the first three rows and columns of these count.
    environmentAxes: mat4x4f,
    whiteBalance: mat4x4f,
    ground: Ground,
    // 0 without an environment.
    environmentScale: f32,
    // The level of the environment cube that is filtered for roughness 1. The next one holds irradiance.
    roughestLevel: f32,
    // The suns that have a disc come first among them.
    directionalLights: u32,
    suns: u32,
    localLights: u32,
    // See light/grid.wgsl.
    lightSlicing: vec2f,
    decalSlicing: vec2f,
    // Where the lights, the shadow maps and the grid start in the light buffer, in rows.
    firstLightRow: u32,
    shadowMapsRow: u32,
    gridRow: u32,
    // Removed ones included.
    decals: u32,
    // How many slices of their grid are in use: a whole number of blocks.
    decalSlices: u32,
    // The slot of the sampler for decals and particles.
    paintSampler: u32,
    // Whether the view draws only effects, lines, points and particles, over a traced tile that is bound as the transmission texture.
    isOverlay: u32,
    // Linear.
    capColor: vec3f,
    edgeColor: vec3f,
    highlightColor: vec3f,
}

// The kinds of target: sRGB pixels; radiance; or the texture that transmissive surfaces show, which is radiance too.
const TARGET_PICTURE = 0u;
const TARGET_RADIANCE = 1u;
const TARGET_TRANSMISSION = 2u;

// These equal ToneMap and Background.
const TONE_MAP_NEUTRAL = 0u;
const TONE_MAP_ACES = 1u;
const TONE_MAP_AGX = 2u;
const BACKGROUND_TRANSPARENT = 0u;
const BACKGROUND_SKY = 1u;
const BACKGROUND_COLOR = 2u;

// The light buffer is a run of 16-byte rows: for each view its directional lights, local lights and shadow maps; then their grids.
struct PunctualLight {
    position: vec3f,
    // Beyond this distance it is ignored: its range, or where it has faded out of sight.
    reach: f32,
    intensity: vec3f,
    // 0 without a range.
    inverseRangeSquared: f32,
    // From the surface towards a light that shines straight at it.
    back: vec3f,
    firstShadowMap: u32,
    // KHR_lights_punctual's cone falloff; 0 and 1 for a point light.
    coneScale: f32,
    coneOffset: f32,
    // Cascades from fine to coarse, or the faces of a cube, or one. 0 if it casts by rays, or not at all.
    shadowMaps: u32,
    // The tangent of a sun's angular radius; 0 for any other light.
    discRadius: f32,
}

struct ShadowMap {
    // To homogeneous texels of the map and reversed depth, by rows.
    texelFromWorld: array<vec4f, 4>,
    atlasOrigin: vec2f,
    size: f32,
    // The width of a texel in the world, where w is 1.
    texelWidth: f32,
}

const LIGHT_ROWS = 4u;
const SHADOW_MAP_ROWS = 5u;
const CUBE_FACES = 6u;
// Texels at the edge of a shadow map that only filtering reads.
const SHADOW_BORDER = 4u;

// Each cell of the view's frustum has a bit for each local light.
const GRID_COLUMNS = 32u;
const GRID_ROWS = 16u;
const GRID_SLICES = 32u;
const LIGHTS_PER_GRID_ROW = 128u;

// One step in filtering an environment.
struct EnvironmentStep {
    panoramaSize: vec2i,
    // The panorama is divided by this, so that a sun fits a half float.
    scale: f32,
    roughness: f32,
    // A direction, and the distance from it within which a light stands for all radiance above the ceiling.
    sun: vec4f,
    sunCeiling: vec3f,
}
