#include "particles/draw.wgsl"
#include "raster/visibility.wgsl"

@group(2) @binding(3) var<storage, read> visibility: array<vec2u>;
