// A dispatch may have only 65,535 workgroups along an axis, so long ones are folded into rows.

fn foldedSize(workgroups: u32) -> vec2u {
    let rows = (workgroups + 65534u) / 65535u;
    return vec2u((workgroups + rows - 1u) / max(rows, 1u), rows);
}

fn unfoldedIndex(workgroup: vec3u, workgroups: vec3u) -> u32 {
    return workgroup.y * workgroups.x + workgroup.x;
}
