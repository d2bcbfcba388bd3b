// Group 2 of the tracer's kernels, after the scene's buffers: the queues of paths, and the list of what they hit.
// A queue holds each row of all its paths together, so that neighbouring threads touch neighbouring memory.

#include "scene/view.wgsl"
#include "shared/trace.wgsl"
#include "trace/random.wgsl"

struct Paths {
    round: TraceRound,
    hits: atomic<u32>,
    survivors: atomic<u32>,
    rays: atomic<u32>,
    rows: array<vec4u>,
}

@group(2) @binding(3) var<storage, read_write> paths: Paths;

// It is a camera ray that nothing has bent, so it honours clip planes and culling.
const PATH_STRAIGHT = 1u;
// Nothing has covered the background yet.
const PATH_UNCOVERED = 2u;
// Nothing but refraction has bent it, so it may still show a plain or transparent background.
const PATH_ONLY_GLASS = 4u;
// It has chosen a wavelength.
const PATH_DISPERSED = 8u;
// It measures how much light reaches the floor where the camera sees that.
const PATH_CATCHES_SHADOW = 16u;
// Its ray starts under the surface; or there is no ray, and it only waits for its shadow ray.
const PATH_UNDER = 32u;
const PATH_ENDED = 64u;
// It has a shadow ray, which goes first, and which may start under the surface.
const PATH_SHADOW = 128u;
const SHADOW_UNDER = 256u;
// What the shadow ray is aimed at. With none of these, the sky.
const SHADOW_TO_EMITTER = 512u;
const SHADOW_TO_PUNCTUAL = 1024u;
const SHADOW_TO_LOCAL = 2048u;
// It has given the denoiser its albedo and normal.
const PATH_HAS_FEATURES = 4096u;
const SHADOW_BITS = PATH_SHADOW | SHADOW_UNDER | SHADOW_TO_EMITTER | SHADOW_TO_PUNCTUAL | SHADOW_TO_LOCAL;
// Above the flags, a byte counts bounces and another the surfaces that the present ray has crossed.
const ONE_BOUNCE = 0x10000u;
const ONE_CROSSING = 0x1000000u;

const NO_HIT = 0xffffffffu;
const FARTHEST = 1e30;

// A point along a ray. trace/nearest.wgsl orders those that are at one distance.
struct RayPoint {
    distance: f32,
    id: u32,
}

const RAY_START = RayPoint(0.0, NO_HIT);

struct Path {
    // Where it last scattered, from the view's origin; and a step from there that clears the surface.
    position: vec3f,
    clearance: vec3f,
    direction: vec3f,
    // Exposed.
    throughput: vec3f,
    // With which the direction was sampled; 0 if no light was sampled in its place.
    pdf: f32,
    // How often the sky and the emissive triangles were sampled there.
    lightShares: vec2f,
    // From the camera to `position`.
    travelled: f32,
    // The last surface that the present ray crossed. It goes on from there with the same origin, so it meets each once.
    passed: RayPoint,
    // Pixels of the film go row by row, and each has its cells together.
    cell: u32,
    sampleNumber: u32,
    flags: u32,
}

struct ShadowRay {
    direction: vec3f,
    reach: f32,
    // What it adds if it arrives; for an emitter, per unit of emission.
    light: vec3f,
}

struct Hit {
    rayPoint: RayPoint,
    // Of the second and third corners.
    weights: vec2f,
    isBack: bool,
}

const ROW_POSITION = 0u;
const ROW_DIRECTION = 1u;
const ROW_THROUGHPUT = 2u;
const ROW_CLEARANCE = 3u;
const ROW_STATE = 4u;
const ROW_SHADOW = 5u;
const ROW_SHADOW_LIGHT = 6u;
// The point that a shadow ray is aimed at, if that is on an emitter; and the material of the volume that the path is in.
const ROW_AIM_AND_MEDIUM = 7u;

// A path's first row in the present round's queue, or in the next's.
fn pathAddress(index: u32, isNext: bool) -> u32 {
    return (paths.round.side ^ u32(isNext)) * PATH_ROWS * job.capacity + index;
}

fn hitAddress(index: u32) -> u32 {
    return 2u * PATH_ROWS * job.capacity + index;
}

fn pathRow(at: u32, row: u32) -> vec4u {
    return paths.rows[at + row * job.capacity];
}

fn setPathRow(at: u32, row: u32, xyz: vec3f, w: u32) {
    paths.rows[at + row * job.capacity] = vec4u(bitcast<vec3u>(xyz), w);
}

fn rowVector(row: vec4u) -> vec3f {
    return bitcast<vec3f>(row.xyz);
}

fn loadPath(at: u32) -> Path {
    let position = pathRow(at, ROW_POSITION);
    let direction = pathRow(at, ROW_DIRECTION);
    let throughput = pathRow(at, ROW_THROUGHPUT);
    let clearance = pathRow(at, ROW_CLEARANCE);
    let state = pathRow(at, ROW_STATE);
    return Path(
        rowVector(position), rowVector(clearance), rowVector(direction), rowVector(throughput), bitcast<f32>(throughput.w),
        unpack2x16unorm(state.w), bitcast<f32>(clearance.w), RayPoint(bitcast<f32>(state.x), state.y), position.w, direction.w, state.z);
}

fn storePath(at: u32, path: Path) {
    setPathRow(at, ROW_POSITION, path.position, path.cell);
    setPathRow(at, ROW_DIRECTION, path.direction, path.sampleNumber);
    setPathRow(at, ROW_THROUGHPUT, path.throughput, bitcast<u32>(path.pdf));
    setPathRow(at, ROW_CLEARANCE, path.clearance, bitcast<u32>(path.travelled));
    paths.rows[at + ROW_STATE * job.capacity] = vec4u(bitcast<u32>(path.passed.distance), path.passed.id, path.flags, pack2x16unorm(path.lightShares));
}

fn loadShadowRay(at: u32) -> ShadowRay {
    let ray = pathRow(at, ROW_SHADOW);
    return ShadowRay(rowVector(ray), bitcast<f32>(ray.w), rowVector(pathRow(at, ROW_SHADOW_LIGHT)));
}

fn storeShadowRay(at: u32, ray: ShadowRay) {
    setPathRow(at, ROW_SHADOW, ray.direction, bitcast<u32>(ray.reach));
    setPathRow(at, ROW_SHADOW_LIGHT, ray.light, 0u);
}

fn isSet(flags: u32, any: u32) -> bool {
    return (flags & any) != 0u;
}

fn bouncesOf(path: Path) -> u32 {
    return (path.flags / ONE_BOUNCE) & 255u;
}

fn rayOrigin(path: Path, isShadow: bool) -> vec3f {
    return path.position + select(path.clearance, -path.clearance, isSet(path.flags, select(PATH_UNDER, SHADOW_UNDER, isShadow)));
}

// The path as it is once its shadow ray has been dealt with.
fn withoutShadowRay(path: Path) -> Path {
    var rest = path;
    if (isSet(path.flags, PATH_SHADOW)) {
        rest.flags &= ~SHADOW_BITS & (ONE_CROSSING - 1u);
        rest.passed = RAY_START;
    }
    return rest;
}

fn firstCellOf(pixel: vec2i) -> u32 {
    let inFilm = pixel - job.filmOrigin;
    return u32(inFilm.y * job.filmSize.x + inFilm.x) * job.cellSpan * job.cellSpan;
}

// `place` is within the pixel, from 0 to 1.
fn cellWithinPixel(place: vec2f) -> u32 {
    return dot(vec2u(place * f32(job.cellSpan)), vec2u(1u, 2u));
}

fn pixelOfCell(cell: u32) -> u32 {
    return cell >> (2u * job.cellSpan - 2u);
}

fn pixelOf(path: Path) -> vec2i {
    let width = u32(job.filmSize.x);
    let index = pixelOfCell(path.cell);
    return job.filmOrigin + vec2i(vec2u(index % width, index / width));
}

// What a pair of random numbers is for.
const FOR_CAMERA = 0u;
const FOR_CROSSING = 1u;
const FOR_LIGHT = 2u;
const FOR_DIRECTION = 3u;
const FOR_REST = 4u;
const FOR_WAVELENGTH = 5u;
const FOR_LENS = 6u;

// They depend on the pixel's place in the picture and the path's history, and not on tiles, rounds or threads.
fn randomPair(path: Path, purpose: u32) -> vec2f {
    let pixel = vec2u(pixelOf(path));
    let step = select(path.flags & ~(ONE_BOUNCE - 1u), 0u, purpose == FOR_WAVELENGTH);
    return sobolPoint(path.sampleNumber, mixBits(((pixel.y << 16u) | pixel.x) ^ mixBits(job.seed)) + step + purpose);
}

// In place of a triangle's id.
const GROUND_ID = 0xfffffffeu;

fn hasGround() -> bool {
    return any(job.ground.xyz != vec3f(0.0));
}
