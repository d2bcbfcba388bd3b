// The fragment inputs of a triangle that needs no alpha test: there are none.

#include "scene/objects.wgsl"

struct FragmentInputs {
    isCut: bool,
}

fn fragmentInputsOf(triangle: Triangle, isFront: bool) -> FragmentInputs {
    return FragmentInputs();
}

const INPUT_ROWS = 0u;

fn hasInputs(inputs: FragmentInputs) -> bool {
    return false;
}

fn storeInputs(row: u32, inputs: FragmentInputs) {
}

fn loadInputs(row: u32) -> FragmentInputs {
    return FragmentInputs();
}
