// Stands in for to_hardware.wgsl.

fn givesToHardware(triangle: Triangle, setup: Setup) -> bool {
    return false;
}
