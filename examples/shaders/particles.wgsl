// Moves stars round a centre, and draws them.

struct Star {
    position: vec2f,
    velocity: vec2f,
}

@group(0) @binding(0) var<storage, read_write> stars: array<Star>;

override seconds = 0.0;

// With a pull that falls off as 1 / r, every circular orbit has this speed.
const ORBIT_SPEED = 0.5;

// One leapfrog step: drift, kick, drift.
@compute @workgroup_size(64)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    let star = stars[id.x];
    let halfway = star.position + 0.5 * seconds * star.velocity;
    let velocity = star.velocity - seconds * ORBIT_SPEED * ORBIT_SPEED * halfway / dot(halfway, halfway);
    stars[id.x] = Star(halfway + 0.5 * seconds * velocity, velocity);
}

struct Point {
    @builtin(position) position: vec4f,
    @location(0) color: vec3f,
}

@vertex
fn place(@location(0) position: vec2f) -> Point {
    return Point(vec4f(position, 0.5, 1.0), mix(vec3f(0.7, 0.4, 0.1), vec3f(0.3, 0.5, 0.9), length(position)));
}

@fragment
fn shine(point: Point) -> @location(0) vec4f {
    return vec4f(point.color, 1.0);
}
