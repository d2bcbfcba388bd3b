// What a pass looks at. The build turns the structs and constants of shared/ into C++ (cmake/WgslToCpp.cmake).
//
// Shaders work in world axes, but relative to the view's origin, so that floats stay small. "Screen" coordinates are
// homogeneous, in pixels from the picture's centre with y down; z / w is 1 at the near plane and 0 at the far one.

struct View {
    screenFromWorld: mat4x4f,
    worldFromScreen: mat4x4f,
    // The tile's frustum; a point is inside where all are positive.
    planes: array<vec4f, 6>,
    // The origin in the world, as a float and what rounding left out.
    origin: vec3f,
    cullsBackFaces: u32,
    originRest: vec3f,
    // How many fragments the per-pixel lists can hold.
    fragmentCapacity: u32,
    size: vec2i,
    tileOrigin: vec2i,
    tileSize: vec2i,
    // Where a shadow map lies in the atlas.
    atlasOrigin: vec2i,
    // For shadows and picks, a blended surface is there where it has this much alpha.
    blendedCutoff: f32,
    ghostOpacity: f32,
    // A bit for each of `sectionPlanes` that is in use, and for each through which rays enter what is kept.
    section: u32,
    sectionEntries: u32,
    // Of unit normals. A point is cut away where any is positive.
    sectionPlanes: array<vec4f, 12>,
    // The pixel at which the texture of effects starts, and the EFFECT_ bits of what it holds.
    effectsOrigin: vec2i,
    effects: u32,
    creaseAngle: f32,
    // In pixels.
    edgeWidth: f32,
    outlineWidth: f32,
    occlusionReach: f32,
    // From pixels to the texels of effects/occlusion_grid.wgsl.
    occlusionShift: u32,
    // Moving a point towards the viewer by a pixel's width adds x * depth + y to its depth.
    depthPerPixel: vec2f,
    // For scene/rounding.wgsl.
    zero: u32,
    // A DrawingStyle, the side of a point in pixels, and the traits of clusters that are not drawn.
    style: u32,
    pointSize: f32,
    hiddenTraits: u32,
    // See multiview/scene/instance_at.wgsl. If `onlyObject` is not 0, the instances of other objects are hidden.
    firstOwnRow: u32,
    ownInstances: u32,
    onlyObject: u32,
}

// The most views that share a dispatch. Their uniforms fill one binding.
const MAX_VIEWS = 108u;

const STYLE_CLAY = 1u;
// This and the later ones are drawn without light.
const STYLE_HIDDEN_LINE = 2u;

// Surfaces are coplanar if they are no further apart than this share of their distance from the camera: about ten times
// the rounding of a float. At a grazing angle that is a long way along a ray, so there is also a limit on the share of depth.
const COPLANAR_TOLERANCE = 0.0000015;
const WIDEST_TIE = 0.00005;

const EFFECT_CAPS = 1u;
const EFFECT_EDGES = 2u;
const EFFECT_HIGHLIGHT = 4u;
const EFFECT_OCCLUSION = 8u;
const EFFECT_GROUND = 16u;
const EFFECT_WIREFRAME = 32u;

// The clusters that one round of culling, rasterising or shading takes.
struct Batch {
    page: u32,
    anyTraits: u32,
    noTraits: u32,
    // The first cluster to cull, row of bins to shade, or view to find the flow to.
    first: u32,
    clusterCount: u32,
    step: u32,
    occlusion: u32,
    // The styles of instances that change their clusters' traits.
    styles: u32,
    // Differs for each search for contested clusters, and is never 0 there.
    serial: u32,
    // For STEP_ALL_IN_BINS: whether lines or points may lie in faces.
    mixesLines: u32,
    // Whether the flags of the visibility buffer say which bins are empty. Setting them costs a huge scene more than they save.
    flagsBins: u32,
    // The PLANE_ bits of the G-buffer, and the pixels in each of its planes.
    planes: u32,
    planePixels: u32,
}

// Traits beyond those of shared/scene.wgsl, which a cluster has by its node's style.
const TRAIT_GHOSTED = 65536u;
const TRAIT_UNHIGHLIGHTED = 131072u;

// Opaque clusters are drawn in two phases: those that were seen last time, and then those of the rest that these do
// not hide (Haar and Aaltonen 2015, "GPU-Driven Rendering Pipelines"). Blended ones are only tested.
const OCCLUSION_IGNORED = 0u;
const OCCLUSION_EARLY = 1u;
const OCCLUSION_LATE = 2u;
const OCCLUSION_TESTED = 3u;

// The depth pyramid is made in squares of this many pixels a side. Each has 16 x 16, then 4 x 4, then 1 texel.
const PYRAMID_SQUARE = 64u;
const PYRAMID_SQUARE_TEXELS = 273u;

// Rasterising with 32-bit atomics takes two steps, for depths and for ids. With 64-bit ones, a single step finds both, and
// only the clusters that overlap a coplanar surface are drawn again (raster/probes.wgsl). Where every triangle is binned,
// one step does it all.
const STEP_DEPTH = 0u;
const STEP_DEPTH_AND_ID = 1u;
const STEP_ALL_IN_BINS = 2u;
const STEP_ID = 3u;
const STEP_CONTESTED_ID = 4u;
// Lines and points then take samples from the faces that they lie in, in two more steps that change no depth.
const STEP_CLEAR_ID = 5u;
const STEP_LINE_ID = 6u;
// The last round of shading finishes the pixel; earlier ones leave colours in the visibility buffer.
const STEP_KEEP = 0u;
const STEP_FINISH = 1u;
// Caps count all solids, and then perhaps only those that come later in the scene than the mean of the last round.
const STEP_ALL_SOLIDS = 0u;
const STEP_LATER_SOLIDS = 1u;
// Solids are sought among single nodes, and then among the groups of those that are left.
const STEP_NODES = 0u;
const STEP_GROUPS = 1u;

// One in this many pixels of a row is a probe for coplanar surfaces.
const PROBE_SPACING = 8u;
const PROBE_WORDS = 4u;
const PROBES_PER_WORKGROUP = 256u;

// Clusters that one workgroup culls.
const CULL_BLOCK = 256u;

// A bin is a square of pixels that one workgroup rasterises or shades. Its list of triangles takes this many words.
const BIN_SIDE = 8u;
const BIN_PIXELS = 64u;
const BIN_WORDS = 131u;

// The lists that can outgrow their buffers start with these words: the count, and the most that it has ever been.
const LIST_COUNT = 0u;
const LIST_PEAK = 1u;
const LIST_HEADER_WORDS = 4u;
const PATCH_WORDS = 2u;
const LINK_WORDS = 2u;
const HARDWARE_TRIANGLE_WORDS = 15u;
const FRAGMENT_WORDS = 5u;

// The G-buffer holds the planes that are wanted, one after another in this order. The background is 0 in all.
const PLANE_DEPTH = 1u;
const PLANE_NORMAL = 2u;
// Or one more than a decal's id.
const PLANE_ALBEDO = 4u;
// One more than its index.
const PLANE_INSTANCE = 8u;
const PLANE_POSITION = 16u;
const PLANE_CAMERA_NORMAL = 32u;
// These two are no planes. The first keeps each pixel's point for shade/flow.wgsl; with the second, positions are relative to the view.
const KEEPS_POINTS = 64u;
const RELATIVE_POSITIONS = 128u;
