// Lists solid faces for the hardware rasteriser. Those that face away, or miss every sample, never get this far.

#include "raster/hardware_triangles.wgsl"
#include "raster/scan.wgsl"

@group(2) @binding(10) var<storage, read_write> hardware: HardwareTriangles;

// In pixels. Triangles that are no longer stay in compute.
override LONGEST_IN_COMPUTE: i32 = 0;

// A corner that snaps is put exactly where compute has it, so the two leave no cracks.
fn clipCorner(corner: vec4f, setup: Setup, isSnapped: bool, depthScale: f32, depthOffset: f32) -> vec4f {
    let middle = view.tileOrigin + view.tileSize / 2;
    let scale = vec2f(2.0, -2.0) / VIEWPORT_SIDE;
    if (!canSnap(corner)) {
        return vec4f((corner.xy - (vec2f(middle) - 0.5 * vec2f(view.size)) * corner.w) * scale, corner.z * depthScale + depthOffset * corner.w, corner.w);
    }
    let snapped = snap(corner);
    let place = vec2f(snapped - middle * SUBPIXELS) * (scale * (1.0 / f32(SUBPIXELS)));
    if (!isSnapped) {
        return vec4f(place * corner.w, corner.z * depthScale + depthOffset * corner.w, corner.w);
    }
    let offset = vec2f(snapped - view.size * (SUBPIXELS / 2)) * (1.0 / f32(SUBPIXELS)) - setup.depthOrigin;
    return vec4f(place, setup.depth + dot(offset, setup.depthSlope) + depthOffset, 1.0);
}

fn cornerWith(clip: vec4f, word: u32) -> HardwareCorner {
    return HardwareCorner(clip.x, clip.y, clip.z, clip.w, word);
}

fn listForHardware(triangle: Triangle, setup: Setup) {
    // One that does not fit is still counted: the frame is then drawn again with room for it.
    let place = atomicAdd(&hardware.count, 1u);
    if (place >= arrayLength(&hardware.items)) {
        return;
    }
    let isSnapped = setup.length != UNSNAPPED;
    let slack = hardwareSlack(setup.depthSlope, isSnapped);
    let scale = select(1.0 - 2.0 * setup.tolerance, 1.0, setup.isFront);
    // It is moved away by its error, and a back face by enough to lose to a front face whatever their errors.
    let offset = select(-5.0 * slack, -slack, setup.isFront);
    let corners = mat3x4f(
        clipCorner(triangle.screen[0], setup, isSnapped, scale, offset), clipCorner(triangle.screen[1], setup, isSnapped, scale, offset),
        clipCorner(triangle.screen[2], setup, isSnapped, scale, offset));
    var tolerance = 0.0;
    if (SETTLES_TIES) {
        tolerance = depthTolerance(triangle.world, triangle.instance, max(setup.depth, 1e-6));
    }
    hardware.items[place] = array(
        cornerWith(corners[0], setup.id), cornerWith(corners[1], bitcast<u32>(tolerance)), cornerWith(corners[2], bitcast<u32>(2.0 * slack)));
}

fn givesToHardware(triangle: Triangle, setup: Setup) -> bool {
    if (setup.isLineOrPoint || setup.sectionPlanes != 0u || setup.length <= LONGEST_IN_COMPUTE * SUBPIXELS) {
        return false;
    }
    if (batch.step <= STEP_DEPTH_AND_ID && !missesEverySample(setup)) {
        listForHardware(triangle, setup);
    }
    return true;
}
