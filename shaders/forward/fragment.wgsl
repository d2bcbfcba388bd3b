// What the opaque and the blended fragment stages share.

#include "forward/depth_target.wgsl"
#include "forward/section.wgsl"
#include "shade/surface.wgsl"

// Bound only in the passes that test depth by themselves.
@group(0) @binding(15) var opaqueDepth: DepthTarget;

struct FragmentDepth {
    center: f32,
    slope: vec2f,
    samples: vec4f,
}

// The built-in depth differs between passes, and is clamped where the pixel's centre lies beyond a clip plane.
fn fragmentDepth(in: Varyings) -> FragmentDepth {
    let screen = screenFromWorld(in.position);
    let depth = screen.z / screen.w;
    let slope = vec2f(dpdxFine(depth), dpdyFine(depth));
    return FragmentDepth(depth, slope, depth + (slope.x * vec4f(sampleOffsetsX()) + slope.y * vec4f(sampleOffsetsY())) / f32(SUBPIXELS));
}

fn uvPair(value: vec4f) -> UvPair {
    return UvPair(value, dpdxFine(value), dpdyFine(value));
}

fn fragmentSurface(in: Varyings, isFront: bool) -> Surface {
    let isLineOrPoint = LINES_OR_POINTS && (in.object.y & TRAIT_LINE_OR_POINT) != 0u;
    return Surface(
        in.position, dpdxFine(in.position), dpdyFine(in.position), in.normal, in.tangent, in.color,
        uvPair(in.uv01), uvPair(in.uv23), in.scale, isFront || isLineOrPoint, isLineOrPoint, select(0u, in.object.w, STYLED));
}

fn fragmentPixel(in: Varyings) -> vec2i {
    return view.tileOrigin + vec2i(in.clip.xy);
}
