// Makes the depth pyramid from the visibility buffer. Depths are not negative, so their bits compare as they do.

#include "cull/pyramid.wgsl"
#include "raster/visibility.wgsl"

@group(2) @binding(0) var<storage, read> visibility: array<vec2u>;
@group(2) @binding(1) var<storage, read_write> pyramid: array<u32>;

const NEAREST = 0xffffffffu;

fn farthestOfSixteen(texel: vec2u) -> u32 {
    var farthest = NEAREST;
    let first = view.tileOrigin + vec2i(4u * texel);
    let end = min(first + 4, view.tileOrigin + view.tileSize);
    let isComputed = all(first < end) && isOccupied(first);
    // Nothing is farther than the background.
    for (var y = first.y; y < end.y && farthest != 0u; y++) {
        for (var x = first.x; x < end.x; x++) {
            var depths = bitcast<vec4u>(targetDepths(vec2i(x, y)));
            if (isComputed) {
                depths = max(depths, loadComputedSamples(vec2i(x, y)).high);
            }
            farthest = min(farthest, farthestOf(depths));
        }
    }
    return farthest;
}

var<workgroup> fine: array<array<u32, 16>, 16>;
var<workgroup> coarse: array<u32, 16>;

@compute @workgroup_size(16, 16)
fn buildPyramid(
    @builtin(workgroup_id) square: vec3u,
    @builtin(local_invocation_id) place: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let texel = 16u * square.xy + place.xy;
    let depth = farthestOfSixteen(texel);
    pyramid[pyramidAddress(0u, texel)] = depth;
    fine[place.y][place.x] = depth;
    workgroupBarrier();
    var farthest = NEAREST;
    if (lane < 16u) {
        let quarter = vec2u(lane % 4u, lane / 4u);
        for (var i = 0u; i < 16u; i++) {
            farthest = min(farthest, fine[4u * quarter.y + i / 4u][4u * quarter.x + i % 4u]);
        }
        pyramid[pyramidAddress(1u, 4u * square.xy + quarter)] = farthest;
        coarse[lane] = farthest;
    }
    workgroupBarrier();
    if (lane == 0u) {
        for (var i = 1u; i < 16u; i++) {
            farthest = min(farthest, coarse[i]);
        }
        pyramid[pyramidAddress(2u, square.xy)] = farthest;
    }
}
