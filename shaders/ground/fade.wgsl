// Where a pixel sees the floor, and how its shadows fade away. The rasteriser and the path tracer share this.

#include "light/frame.wgsl"
#include "picture/srgb.wgsl"

struct GroundPoint {
    isSeen: bool,
    position: vec3f,
    // From the middle of the scene's footprint.
    place: vec2f,
}

// `place` is in pixels from the picture's corner. The floor is not seen from below.
fn groundPointAt(place: vec2f) -> GroundPoint {
    let across = acrossView(place, frame.lensShift);
    let origin = across * frame.lensOffset;
    let direction = across * frame.lensSlope - frame.back;
    let height = dot(frame.ground.plane, vec4f(origin, 1.0));
    let descent = -dot(frame.ground.plane.xyz, direction);
    let position = vec4f(origin + direction * (height / max(descent, 1e-6)), 1.0);
    return GroundPoint(height > 0.0 && descent > 1e-6, position.xyz, position * mat2x4f(frame.ground.right, frame.ground.front));
}

// From 1 under the scene to 0 at `reach` beyond its footprint.
fn fadeAround(point: GroundPoint, reach: f32) -> f32 {
    let beyond = length(max(abs(point.place) - frame.ground.halfFootprint, vec2f(0.0)));
    return select(0.0, 1.0 - smoothstep(0.0, 1.0, beyond / reach), point.isSeen);
}

// The floor's alpha where it loses this share of its light. The picture's outermost pixels have none.
fn groundOpacity(pixel: vec2i, lost: f32) -> f32 {
    let inside = smoothstep(vec2f(0.0), vec2f(1.0), vec2f(min(pixel, view.size - 1 - pixel)) / max(frame.ground.border, 1e-3));
    let opacity = saturate(lost * frame.ground.strength) * select(1.0, inside.x * inside.y, frame.ground.border > 0.0);
    // A page blends sRGB values, so it needs less alpha to show the shadow that a background colour would.
    let isForPage = frame.targetKind == TARGET_PICTURE && frame.background == BACKGROUND_TRANSPARENT && opacity > 0.0;
    return select(opacity, 1.0 - encodeSrgb(vec3f(1.0 - opacity)).x, isForPage);
}
