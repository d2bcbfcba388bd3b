// The triangles of a batch that wait to be drawn in strips or bins. Each is a run of rows: its Setup, then its FragmentInputs.

#include "raster/setup.wgsl"

struct Records {
    // Of rows.
    count: atomic<u32>,
    peak: u32,
    rows: array<vec4u>,
}

@group(2) @binding(7) var<storage, read_write> records: Records;

// The first three are the edges.
const RECORD_RECT = 3u;
const RECORD_PLANE = 4u;
const RECORD_ID = 5u;
const RECORD_INPUTS = 6u;

fn recordEdge(row: u32) -> Edge {
    let words = bitcast<vec4i>(records.rows[row]);
    return Edge(words.xy, words.zw);
}

fn recordEdges(record: u32) -> array<Edge, 3> {
    return array(recordEdge(record), recordEdge(record + 1u), recordEdge(record + 2u));
}

fn recordRect(record: u32) -> Rect {
    let corners = bitcast<vec4i>(records.rows[record + RECORD_RECT]);
    return Rect(corners.xy, corners.zw);
}

// They lie above the section planes' bits.
const IS_CLIPPED = 0x1000u;
const IS_FRONT = 0x2000u;
const IS_LINE_OR_POINT = 0x4000u;
const HAS_INPUTS = 0x8000u;
// It hides whatever is behind it.
const HIDES = 0x10000u;
const RECORD_VIEW_SHIFT = 24u;

fn storeEdge(row: u32, edge: Edge) {
    records.rows[row] = bitcast<vec4u>(vec4i(edge.normal, edge.anchor));
}

fn storeSetup(record: u32, setup: Setup, moreFlags: u32) {
    let flags = moreFlags | dot(vec3u(vec3(setup.isClipped, setup.isFront, setup.isLineOrPoint)), vec3u(IS_CLIPPED, IS_FRONT, IS_LINE_OR_POINT));
    storeEdge(record, setup.edges[0]);
    storeEdge(record + 1u, setup.edges[1]);
    storeEdge(record + 2u, setup.edges[2]);
    records.rows[record + RECORD_RECT] = bitcast<vec4u>(vec4i(setup.rect.low, setup.rect.high));
    records.rows[record + RECORD_PLANE] = bitcast<vec4u>(vec4f(setup.depthSlope, setup.depthOrigin));
    records.rows[record + RECORD_ID] = vec4u(setup.id, flags | setup.sectionPlanes | (viewIndex << RECORD_VIEW_SHIFT), bitcast<vec2u>(vec2f(setup.depth, setup.tolerance)));
}

// From those two rows. It lacks the edges and the rectangle.
fn unpackSetup(planeRow: vec4u, idRow: vec4u) -> Setup {
    var setup: Setup;
    setup.depthSlope = bitcast<vec2f>(planeRow.xy);
    setup.depthOrigin = bitcast<vec2f>(planeRow.zw);
    setup.id = idRow.x;
    setup.sectionPlanes = idRow.y & (IS_CLIPPED - 1u);
    setup.isClipped = (idRow.y & IS_CLIPPED) != 0u;
    setup.isFront = (idRow.y & IS_FRONT) != 0u;
    setup.isLineOrPoint = LINES_OR_POINTS && (idRow.y & IS_LINE_OR_POINT) != 0u;
    setup.depth = bitcast<f32>(idRow.z);
    setup.tolerance = bitcast<f32>(idRow.w);
    return setup;
}
