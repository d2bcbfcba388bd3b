// The rest of group 0, for the passes that shade.

#include "light/transmission.wgsl"
#include "scene/view.wgsl"
#include "shared/frame.wgsl"

@group(0) @binding(2) var<uniform> frame: Frame;
@group(0) @binding(3) var<storage, read> lightRows: array<vec4u>;
@group(0) @binding(4) var linearSampler: sampler;
@group(0) @binding(5) var nearestSampler: sampler;
@group(0) @binding(6) var albedoTable: texture_2d<f32>;
@group(0) @binding(7) var environment: texture_cube<f32>;
@group(0) @binding(8) var shadowAtlas: texture_2d<f32>;
// Textures stand in for arrays here, because core WebGPU has only eight storage buffers.
@group(0) @binding(10) var decalRows: texture_2d<u32>;
@group(0) @binding(11) var decalBins: texture_2d<u32>;
@group(0) @binding(12) var bvhRows: texture_2d<u32>;
@group(0) @binding(13) var effects: texture_2d<u32>;

// From a point to the camera. In an orthographic view that is the same everywhere.
fn directionToViewer(position: vec3f) -> vec3f {
    return select(frame.back, -normalize(position), frame.lensSlope.y > 0.0);
}

// Times the lens's slope or offset, it is the way from the camera's axis to `place`, in pixels from the picture's corner.
fn acrossView(place: vec2f, lensShift: vec2f) -> mat2x3f {
    let onScreen = (2.0 * place / vec2f(view.size) - 1.0) * vec2f(1.0, -1.0) + lensShift;
    return mat2x3f(frame.right * onScreen.x, frame.up * onScreen.y);
}
