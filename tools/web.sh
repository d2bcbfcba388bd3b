#!/usr/bin/env bash
# The browser's part of `./run`, which calls it in the project's folder with .env/bin on the PATH.
#     web.sh build | types | test [FILE...] | benchmark [ARGS]
set -euo pipefail

env_dir=$(realpath .env)
web_dir=$env_dir/web # goes with the environment when that is made afresh

# need_package NAME=VERSION installs it, with what it needs, in a prefix of its own.
need_package() {
    local prefix=$web_dir/${1%=*}
    [[ -f $prefix/.bindery-$1 ]] && return
    echo "run: Installing $1 in $prefix." >&2
    rm -rf "$prefix"
    "$BINDERY_INSTALLER" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$1" >&2
    touch "$prefix/.bindery-$1"
}

need_node_packages() {
    cmp -s "$1/package-lock.json" "$1/node_modules/.bindery-lock.json" && return
    npm ci --prefix "$1" --ignore-scripts --no-audit --no-fund >&2
    cp "$1/package-lock.json" "$1/node_modules/.bindery-lock.json"
}

build() {
    need_package emscripten=4.0.9
    need_package binaryen=121 # the one that comes with Emscripten is too old for it to optimise with
    need_node_packages web
    export EM_BINARYEN_ROOT=$web_dir/binaryen
    local wheel=("$env_dir"/lib/python3.??/site-packages/wgpu/resources)
    [[ -f build/wasm/build.ninja ]] ||
        "$web_dir/emscripten/bin/emcmake" cmake -S . -B build/wasm -G Ninja --log-level=WARNING \
            -DCMAKE_BUILD_TYPE=MinSizeRel \
            "-DBINDERY_HEADERS=$env_dir/include" "-DWebGPU_INCLUDE_DIR=${wheel[0]}" >&2
    cmake --build build/wasm -- -k 0 >&2
    node web/build.mjs
}

need_chromium() {
    CHROMIUM=$(tools/web_chromium.sh "$web_dir/chromium")
    export CHROMIUM
}

case $1 in
types)
    need_node_packages web
    web/node_modules/.bin/tsc --project web
    ;;
build)
    build
    ;;
test)
    need_chromium
    files=("${@:2}")
    ((${#files[@]})) || files=(tests/web/*.test.mjs)
    node --test --test-concurrency=1 "${files[@]}"
    ;;
benchmark)
    need_chromium
    need_node_packages bench/peers/web
    exec node bench/browser/compare.mjs "${@:2}"
    ;;
esac
