// Group 0's view, and the pixels and samples of its tile.

#include "scene/options.wgsl"
#include "scene/rounding.wgsl"
#include "scene/view_index.wgsl"
#include "shared/scene.wgsl"
#include "shared/view.wgsl"

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<uniform> batch: Batch;

fn fromViewOrigin(rounded: vec3f, rest: vec3f) -> vec3f {
    return twoFloatDifference(rounded, rest, view.origin, view.originRest, view.zero);
}

fn relativeTranslation(instance: Instance) -> vec3f {
    return fromViewOrigin(translationOf(instance), instance.translationRest);
}

fn linearPart(instance: Instance) -> mat3x3f {
    return transpose(mat3x3f(instance.rows[0].xyz, instance.rows[1].xyz, instance.rows[2].xyz));
}

// Triangles meet only if all that share a vertex round it alike. So where coverage is decided, each step of a transform
// stands alone, with nothing around it that could make a compiler treat it differently.
fn alone3(value: vec3f) -> vec3f {
    return select(value, opaque3(value, view.zero), RASTERISES);
}

fn alone4(value: vec4f) -> vec4f {
    return select(value, opaque4(value, view.zero), RASTERISES);
}

fn worldFromLocal(instance: Instance, p: vec3f) -> vec3f {
    let m = linearPart(instance);
    return alone3(fma(m[0], p.xxx, alone3(fma(m[1], p.yyy, alone3(fma(m[2], p.zzz, alone3(relativeTranslation(instance))))))));
}

fn screenFromWorld(p: vec3f) -> vec4f {
    let m = view.screenFromWorld;
    return alone4(fma(m[0], p.xxxx, alone4(fma(m[1], p.yyyy, alone4(fma(m[2], p.zzzz, m[3]))))));
}

// `place` is in pixels from the picture's centre.
fn positionAt(place: vec2f, depth: f32) -> vec3f {
    let position = view.worldFromScreen * vec4f(place, depth, 1.0);
    return position.xyz / position.w;
}

// Vertices and samples lie on a grid of this many steps a pixel, as in hardware.
const SUBPIXELS = 256;

// WebGPU's standard sample positions, from the pixel's centre.
fn sampleOffsetsX() -> vec4i {
    return select(vec4i(0), vec4i(-32, 96, -96, 32), SAMPLES > 1u);
}

fn sampleOffsetsY() -> vec4i {
    return select(vec4i(0), vec4i(-96, -32, 32, 96), SAMPLES > 1u);
}

// The same for one sample, in pixels.
fn sampleOffset(sampleNumber: u32) -> vec2f {
    let quadrant = vec2f(vec2u(sampleNumber & 1u, sampleNumber >> 1u)) - 0.5;
    return select(vec2f(0.0), 0.5 * quadrant + 0.25 * vec2f(-quadrant.y, quadrant.x), SAMPLES > 1u);
}

// From the picture's centre.
fn samplePlace(pixel: vec2i, sampleNumber: u32) -> vec2f {
    return vec2f(pixel) + 0.5 - 0.5 * vec2f(view.size) + sampleOffset(sampleNumber);
}

fn samplesInUse() -> vec4<bool> {
    return vec4u(0u, 1u, 2u, 3u) < vec4u(SAMPLES);
}

const SAMPLE_BITS = vec4u(1u, 2u, 4u, 8u);

// Buffers and textures hold a tile's views one below another. This is the way from the first one to the thread's.
fn stackOffset() -> vec2i {
    return vec2i(0, i32(viewIndex) * view.tileSize.y);
}

// `pixel` counts from the picture's corner.
fn pixelIndex(pixel: vec2i) -> u32 {
    let p = pixel - view.tileOrigin + stackOffset();
    return u32(p.y * view.tileSize.x + p.x);
}

// A row of the visibility buffer holds each sample's plane in turn, so that neighbouring threads touch neighbouring words.
fn sampleIndex(pixel: vec2i, sampleNumber: u32) -> u32 {
    let p = vec2u(pixel - view.tileOrigin + stackOffset());
    return (p.y * SAMPLES + sampleNumber) * u32(view.tileSize.x) + p.x;
}

// The tile is cut into bins of BIN_SIDE pixels a side.
fn binCounts() -> vec2u {
    return (vec2u(view.tileSize) + BIN_SIDE - 1u) / BIN_SIDE;
}

fn binIndex(pixel: vec2i) -> u32 {
    let bin = vec2u(pixel - view.tileOrigin) / BIN_SIDE;
    return (viewIndex * binCounts().y + bin.y) * binCounts().x + bin.x;
}

// Colours are kept as half floats. They are exposed first, so this is more than any tone map can tell apart.
const BRIGHTEST = 65000.0;

// The fourth component of an opaque sample's colour is 0 for no surface, or one of these. Glass adds to SAMPLE_LIT the
// share of the background that it shows. A blended fragment has its alpha there, negated if it skips the tone map.
const SAMPLE_LIT = 1.0;
const SAMPLE_UNLIT = 3.0;
