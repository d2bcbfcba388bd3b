#!/usr/bin/env bash
# Reads paths, one a line, and prints the tests that cover them most directly: ctest's names, and `web` for the browser's.
# `./run check` calls it in the project's folder, after a build. `./run test` is what proves that nothing else broke.
set -euo pipefail

# The program that a test's source is compiled into, from the unity files that include it.
program_of() {
    grep -rlF --include='unity_*.cxx' "/$1\"" build/tests | sed -n 's|.*/\([a-z_]*\)_tests\.dir/.*|\1|p' || true
}

# The first pattern that matches counts.
tests_of() {
    case $1 in
    docs/library.md) echo library_example ;;
    *.md | docs/*) ;;
    tests/web/* | web/* | src/*/web/*) echo web ;;
    tests/*_test.cpp) program_of "$1" ;;
    src/base/*) echo base image asset ;;
    src/asset/image/* | tests/image/*) echo image ;;
    src/importers/* | tests/formats/*) echo formats ;;
    src/asset/import/* | src/asset/convert.cpp) echo asset formats ;;
    src/asset/* | tests/asset/* | tests/fuzz/*) echo asset ;;
    src/scene/* | src/emoji/* | tests/scene/*) echo scene ;;
    src/gpu/* | include/bindery/gpu/* | shaders/table/* | tests/gpu/*.cpp | tests/gpu/*.h | tests/gpu/*.wgsl) echo gpu ;;
    src/render/trace/* | shaders/trace/* | tests/trace/*) echo trace ;;
    src/render/denoise/* | shaders/denoise/* | src/render/ground/* | shaders/ground/*) echo trace ;;
    src/render/paint/* | shaders/paint/* | shaders/particles/*) echo paint ;;
    src/render/light/* | shaders/light/* | shaders/brdf/* | shaders/environment/* | shaders/material/*) echo shading ;;
    src/render/section/* | src/render/layer/* | src/render/effects/*) echo cad ;;
    shaders/section/* | shaders/layer/* | shaders/effects/*) echo cad ;;
    src/render/views/* | shaders/multiview/*) echo views ;;
    src/render/scene/*) echo models ;;
    src/render/* | shaders/* | tests/render/*) echo raster folders ;;
    apps/batch/* | tests/batch/*) echo batch ;;
    apps/shell/* | apps/*_panel*.cpp | tests/apps/*.py) echo viewer_window graffiti_window ;;
    apps/viewer/* | apps/graffiti/* | apps/common/* | tests/apps/*) echo apps ;;
    python/* | tests/python/*) echo python ;;
    bench/* | tests/bench/*) echo benchmark ;;
    examples/* | tests/gpu/*.py) echo examples ;;
    cmake/* | tests/gpu/install/*) echo install ;;
    tools/fidelity.py) echo fidelity ;;
    tools/check_shaders.mjs | tests/tools/*) echo shader_checker folders ;;
    *) echo cli ;; # the command, which goes through every layer
    esac
    [[ $1 != shaders/* ]] || echo tint_compiles_portable_shaders
}

while read -r path; do
    [[ -z $path ]] || tests_of "$path"
done | tr ' ' '\n' | sort -u
