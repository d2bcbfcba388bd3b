// The fragment inputs of a triangle that needs no alpha test: there are none.

#include "scene/objects.wgsl"

struct FragmentInputs {
    isCut: bool,
}

fn fragmentInputsOf(triangle: Triangle, isFront: bool) -> FragmentInputs {
    return FragmentInputs();
}

fn inputRows(inputs: FragmentInputs) -> u32 {
    return 0u;
}

fn storeInputs(row: u32, inputs: FragmentInputs) {
}

fn loadInputs(row: u32) -> FragmentInputs {
    return FragmentInputs();
}
