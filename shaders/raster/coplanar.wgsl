// The rules for surfaces at one depth, whose computed depths differ by rounding alone.
//
// Of the triangles that are within their tolerance of a sample's nearest depth, the latest in the scene wins. A back face
// is first moved away by more than its tolerance, so it loses to a front face. Lines and points are drawn once
// more at the end, over the faces that they lie in.

#include "scene/view.wgsl"

// The most that a line or point may be behind a face and show, in pixel widths. It serves faces seen at up to 85 degrees.
const DEEPEST_LINE = 8.0;

fn depthOfPixelWidths(widths: f32, depth: f32) -> f32 {
    return widths * dot(view.depthPerPixel, vec2f(depth, 1.0));
}

// A line is a pixel wide and has one depth across, so half of it dips under a face that it lies in. How far depends on
// the face's slope, which the spread of the pixel's depths tells: the samples span at least 0.63 pixels in any direction,
// and a point's corner is 0.71 from its middle. A single sample tells nothing, so a slope of 70 degrees is allowed for.
fn lineShows(depths: vec4f, opaqueDepths: vec4f) -> vec4<bool> {
    let high = max(opaqueDepths.xy, opaqueDepths.zw);
    let low = min(opaqueDepths.xy, opaqueDepths.zw);
    let bySlope = min(1.15 * (max(high.x, high.y) - min(low.x, low.y)), depthOfPixelWidths(DEEPEST_LINE, depths.x));
    let slack = select(depthOfPixelWidths(1.5, depths.x), bySlope, SAMPLES > 1u);
    return depths * (1.0 + COPLANAR_TOLERANCE) + slack >= opaqueDepths;
}

// As a share of depth. Rounding grows with the corners' distance, and with their size in the mesh's own space.
fn depthTolerance(corners: mat3x3f, instance: Instance, depth: f32) -> f32 {
    let largest = max(abs(corners[0]), max(abs(corners[1]), abs(corners[2]))) + 0.1 * abs(relativeTranslation(instance));
    let normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    let gap = COPLANAR_TOLERANCE * length(largest) * length(normal);
    // In perspective, moving a plane scales its depths by its distance from the eye. Otherwise it adds to them.
    let isPerspective = view.depthPerPixel.x > 0.0;
    let scale = select(dot(normal, view.worldFromScreen[2].xyz) * depth, dot(normal, corners[0]), isPerspective);
    return clamp(gap / max(abs(scale), 1e-37), 0.5 * COPLANAR_TOLERANCE, WIDEST_TIE);
}

fn tiesWith(depths: vec4f, tolerance: f32, nearest: vec4f) -> vec4<bool> {
    return fma(depths, vec4f(tolerance), depths) >= nearest;
}

// How far snapping or rounding may have tilted one plane against another that it lies in.
fn snappingSlack(depthSlope: vec2f) -> f32 {
    return (abs(depthSlope.x) + abs(depthSlope.y)) * (2.0 / f32(SUBPIXELS));
}
