#include "forward/depth_target.wgsl"
#include "particles/draw.wgsl"

@group(2) @binding(3) var opaqueDepth: DepthTarget;
