// What section/find_solids.wgsl leaves for each cluster.

struct Solid {
    // The box of the cluster's whole node, in its own space. It means nothing for a posed node, or one of a group.
    low: vec3f,
    // 0 for a node that is part of no solid, or else SOLID_NODE or SOLID_GROUP.
    kind: u32,
    high: vec3f,
    isPosed: u32,
    // Sums over triangles, which only that file reads.
    areaAndVolume: vec4f,
    imbalance: vec4f,
}

// Closed by itself, or only together with other nodes of its element.
const SOLID_NODE = 1u;
const SOLID_GROUP = 2u;

// Whether a cluster with these traits is part of its node's solid.
fn boundsSolid(traits: u32) -> bool {
    return (traits & (TRAIT_SOLID | TRAIT_LINE_OR_POINT | TRAIT_TRANSMISSIVE)) == TRAIT_SOLID;
}
