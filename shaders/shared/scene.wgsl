// The scene on the GPU.

// A node's world transform. It equals scene::Instance.
struct Instance {
    rows: array<vec4f, 3>,
    translationRest: vec3f,
    flags: u32,
}

const INSTANCE_HIDDEN = 1u;
const INSTANCE_MIRRORED = 2u;
const INSTANCE_COLORED = 4u;
const INSTANCE_HIGHLIGHTED = 8u;
const INSTANCE_GHOSTED = 16u;
const INSTANCE_TINTED = 64u;
// From this bit up, a coloured or tinted instance's sRGB bytes, red lowest.
const INSTANCE_COLOR_SHIFT = 8u;

// A run of one object's triangles. Clusters are in scene order, and a triangle's id is its cluster's index times
// CLUSTER_TRIANGLES plus its place in the run, so a larger id is later in the scene. A line or point is two triangles.
struct Cluster {
    instance: u32,
    // The word in its page at which the shape's record starts.
    shape: u32,
    // The row at which the material starts, over MATERIAL_ALIGNMENT, above CLUSTER_TRAIT_BITS bits of traits.
    materialAndTraits: u32,
    // The page, above CLUSTER_RUN_BITS bits that say which run of the shape this is.
    pageAndRun: u32,
}

const CLUSTER_TRIANGLES = 128u;
const CLUSTER_RUN_BITS = 20u;
const CLUSTER_TRAIT_BITS = 11u;
// In rows.
const MATERIAL_ALIGNMENT = 4u;

// A cluster has one of the first three traits.
const TRAIT_SOLID = 1u;
const TRAIT_MASKED = 2u;
const TRAIT_BLENDED = 4u;
const TRAIT_DOUBLE_SIDED = 8u;
const TRAIT_LINE_OR_POINT = 16u;
const TRAIT_LAYERED = 32u;
const TRAIT_TRANSMISSIVE = 64u;
// It is neither a line nor a point.
const TRAIT_FACE = 128u;
const TRAIT_LINE = 256u;

// A shape is geometry in a page. Its record is a run of words; offsets count words from the start of the page.
// Offset of the indices, in their own size.
const SHAPE_INDICES = 0u;
// Bytes in an index (0 without indices), above the vertices in a triangle, line or point.
const SHAPE_LAYOUT = 1u;
const SHAPE_TRIANGLES = 2u;
// Offset of a box for each cluster, or 0 where the shape's own box serves.
const SHAPE_CLUSTER_BOXES = 3u;
// Its extent is negative for a posed shape, which only its clusters bound.
const SHAPE_BOX = 4u;
const SHAPE_STREAMS = 10u;
const SHAPE_WORDS = 26u;

// A centre and half extents.
const BOX_WORDS = 6u;

// An offset, then a byte each for the stride in words, the component type and the components (0 if absent).
const STREAM_WORDS = 2u;

const ATTRIBUTE_POSITION = 0u;
const ATTRIBUTE_NORMAL = 1u;
const ATTRIBUTE_TANGENT = 2u;
const ATTRIBUTE_COLOR = 3u;
const ATTRIBUTE_UV = 4u;
const ATTRIBUTE_COUNT = 8u;

// These equal asset::Component.
const COMPONENT_FLOAT32 = 0u;
const COMPONENT_UNORM8 = 1u;
const COMPONENT_SNORM8 = 2u;
const COMPONENT_UNORM16 = 3u;
const COMPONENT_SNORM16 = 4u;
const COMPONENT_UINT8 = 5u;
const COMPONENT_UINT16 = 6u;

// A pose record says how to fill the streams of a skinned or morphed shape.
const POSE_SHAPE = 0u;
const POSE_VERTICES = 1u;
// The instance that skinned vertices are relative to.
const POSE_INSTANCE = 2u;
const POSE_JOINTS = 3u;
const POSE_INFLUENCE_SETS = 4u;
const POSE_FIRST_WEIGHT = 5u;
const POSE_TARGETS = 6u;
// Offset of the streams to read: every attribute at rest, every attribute of each target, then joints and weights.
const POSE_SOURCES = 7u;
const POSE_WORDS = 8u;

// An instance's index, then three rows of the inverse bind matrix.
const JOINT_WORDS = 13u;
// Vertices that one workgroup poses.
const POSE_RUN = 64u;

// An object in the binding modes that the CPU sorts.
struct DrawnObject {
    instance: Instance,
    // The id of its first triangle, and how many ids it has.
    firstId: u32,
    idCount: u32,
    traits: u32,
}
