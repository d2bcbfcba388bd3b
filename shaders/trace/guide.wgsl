// Indoors, nearly all shadow rays to the sky meet a wall. So a few paths first learn where its light arrives from, for each
// cell of a hashed grid, and the others mostly aim there (Cline et al. 2008, "Table Driven Adaptive Importance Sampling").
// Any guide gives the right picture in the end, so cells may collide.

#include "brdf/fresnel.wgsl"
#include "trace/paths.wgsl"

// A cell's counts: shadow rays that reached the sky, paths that escaped to it, and all that scattered there.
const GUIDE_ARRIVALS = 256u;
const GUIDE_ESCAPES = 257u;
const GUIDE_VERTICES = 258u;

// Of where the path last scattered, and the side that the surface faces. Cells are smaller near the camera.
fn guideCellOf(path: Path, cells: u32) -> u32 {
    let radius = sqrt(job.sceneArea);
    let level = floor(log2(clamp(0.6 * length(path.position), radius / 20.0, radius / 3.0)));
    let place = bitcast<vec3u>(vec3i(floor(path.position * exp2(-level))));
    let side = vec3u(round(path.clearance / max(maxComponent(abs(path.clearance)), 1e-37) * 0.55) + 1.0);
    return mixBits(mixBits(mixBits(bitcast<u32>(level) + dot(side, vec3u(1u, 3u, 9u)) + 32u * place.x) + place.y) + place.z) % cells;
}
