// Counts, for each sample, the solids that hold the point where its ray enters the section: from there on, the ray leaves
// those once more than it enters them (Rossignac et al. 1992, "Interactive Inspection of Solids").

#include "raster/raster.wgsl"
#include "section/cap_id.wgsl"

@group(2) @binding(5) var<storage, read> visibility: array<vec2u>;
@group(2) @binding(6) var<storage, read_write> windings: array<atomic<u32>>;

const IS_OPAQUE = false;

struct FragmentInputs {
    instance: u32,
    winding: u32,
}

fn fragmentInputsOf(triangle: Triangle, isFront: bool) -> FragmentInputs {
    // find_solids.wgsl leaves this.
    let instance = atomicLoad(&windings[arrayLength(&windings) - 1u - triangle.id / CLUSTER_TRIANGLES]);
    let winding = (instance << WINDING_COUNT_BITS) + 1u;
    return FragmentInputs(instance, select(winding, 0u - winding, isFront));
}

const INPUT_ROWS = 1u;

fn hasInputs(inputs: FragmentInputs) -> bool {
    return true;
}

fn storeInputs(row: u32, inputs: FragmentInputs) {
    records.rows[row] = vec4u(inputs.instance, inputs.winding, 0u, 0u);
}

fn loadInputs(row: u32) -> FragmentInputs {
    return FragmentInputs(records.rows[row].x, records.rows[row].y);
}

fn wind(inputs: FragmentInputs, index: u32) {
    if (batch.step == STEP_ALL_SOLIDS || inputs.instance > capInstance(visibility[index].x)) {
        atomicAdd(&windings[index], inputs.winding);
    }
}

fn emit(inputs: FragmentInputs, pixel: vec2i, covered: vec4<bool>, depths: vec4f, setup: Setup) {
    for (var rest = dot(vec4u(covered), SAMPLE_BITS); rest != 0u; rest &= rest - 1u) {
        wind(inputs, sampleIndex(pixel, firstTrailingBit(rest)));
    }
}

fn emitInBin(inputs: u32, pixel: vec2i, covered: vec4<bool>, depths: vec4f, setup: Setup, step: u32) {
    emit(loadInputs(inputs), pixel, covered, depths, setup);
}

// Every triangle counts, whatever its depth, and a pixel has no state.

fn hiddenBelow() -> u32 {
    return 0u;
}

fn isContested() -> bool {
    return false;
}

fn beginTriangle(rect: Rect) {
}

fn beginPixel(pixel: vec2i) {
}

fn endPixel(pixel: vec2i) {
}
