// What the opaque and the blended fragment stages share.

#include "forward/section.wgsl"
#include "shade/surface.wgsl"

fn uvPair(value: vec4f) -> UvPair {
    return UvPair(value, dpdxFine(value), dpdyFine(value));
}

fn fragmentSurface(in: Varyings, isFront: bool) -> Surface {
    let isStroke = STROKES && (in.object.y & TRAIT_STROKE) != 0u;
    return Surface(
        in.position, dpdxFine(in.position), dpdyFine(in.position), in.normal, in.tangent, in.color,
        uvPair(in.uv01), uvPair(in.uv23), in.scale, isFront || isStroke, isStroke, select(0u, in.object.w, STYLED));
}

fn isHiddenBackFace(in: Varyings, isFront: bool) -> bool {
    return !isFront && (in.object.y & TRAIT_DOUBLE_SIDED) == 0u;
}

fn fragmentPixel(in: Varyings) -> vec2i {
    return view.tileOrigin + vec2i(in.clip.xy);
}
