// Samples the sky, emissive triangles and punctual lights, and gives the pdfs of the first two.

#include "light/environment.wgsl"
#include "light/falloff.wgsl"
#include "scene/rows.wgsl"
#include "scene/vectors.wgsl"
#include "trace/guide.wgsl"
#include "trace/light_tables.wgsl"

@group(2) @binding(5) var<uniform> job: TraceJob;
@group(2) @binding(6) var lightTables: texture_2d<u32>;

fn tableRow(row: u32) -> vec4u {
    return textureLoad(lightTables, rowAddress(row), 0);
}

fn tableWeights(row: u32) -> vec4f {
    return bitcast<vec4f>(tableRow(row));
}

fn treeTotal(tree: u32) -> f32 {
    return dot(tableWeights(tree), vec4f(1.0));
}

fn leafProbability(tree: u32, levels: u32, leaf: u32) -> f32 {
    return shareOf(tableWeights(tree + rowsAboveLevel(levels - 1u) + leaf / 4u)[leaf % 4u], treeTotal(tree));
}

// Hierarchical sample warping: it descends a column and a row at a time, which keeps the pairs stratified. A node is its column,
// row and index. This goes from `start`, at the first of the `levels`, down to the second.
fn descend(tree: u32, levels: vec2u, start: vec3u, random: ptr<function, vec2f>) -> vec3u {
    var x = random.x;
    var y = random.y;
    var leaf = start;
    for (var level = levels.x; level < levels.y; level++) {
        let weights = tableWeights(tree + rowsAboveLevel(level) + leaf.z);
        let isLeft = decideAmong(&x, weights.x + weights.z, weights.y + weights.w);
        let column = select(weights.yw, weights.xz, isLeft);
        let child = vec2u(u32(!isLeft), u32(!decideAmong(&y, column.x, column.y)));
        leaf = vec3u(2u * leaf.xy + child, 4u * leaf.z + child.x + 2u * child.y);
    }
    *random = vec2f(x, y);
    return leaf;
}

// Veach's power heuristic: the MIS weight of a sample whose own strategy has the pdf `own`.
fn misWeight(own: f32, other: f32) -> f32 {
    let ratio = other / own;
    return select(1.0, 1.0 / (1.0 + ratio * ratio), own > 0.0);
}

// A tree of trace/guide.wgsl, and how often it is followed.
struct Guide {
    tree: u32,
    share: f32,
}

fn guideOf(path: Path) -> Guide {
    if (job.guideCells == 0u) {
        return Guide();
    }
    let tree = job.guideRow + guideCellOf(path, job.guideCells) * GUIDE_ROWS;
    return Guide(tree, tableWeights(tree + GUIDE_ROWS - 1u).x);
}

fn onOctahedron(direction: vec3f) -> vec3f {
    return direction / dot(abs(direction), vec3f(1.0));
}

fn skyLeafAt(direction: vec3f) -> u32 {
    return mortonIndex(min(vec2u(skyPlace(onOctahedron(direction))), vec2u(SKY_SIDE - 1u)));
}

fn guideLeafOf(skyLeaf: u32) -> u32 {
    return skyLeaf >> (2u * (SKY_LEVELS - GUIDE_LEVELS));
}

// The guide takes the place of the sky's own top levels.
fn skyPdf(guide: Guide, leaf: u32, point: vec3f) -> f32 {
    var pdf = leafProbability(0u, SKY_LEVELS, leaf) / skyCellAngle(point);
    if (guide.share > 0.0) {
        let coarse = guideLeafOf(leaf);
        pdf *= mix(1.0, shareOf(leafProbability(guide.tree, GUIDE_LEVELS, coarse), leafProbability(0u, GUIDE_LEVELS, coarse)), guide.share);
    }
    return pdf;
}

// What a path that meets nothing gets from the sky.
fn skyLight(path: Path) -> vec3f {
    let pdf = skyPdf(guideOf(path), skyLeafAt(path.direction), onOctahedron(path.direction));
    return path.throughput * environmentRadiance(path.direction, 0.0) * misWeight(path.pdf, path.lightShares.x * pdf);
}

// Of the direction `toward`, which ends on the triangle with these corners.
fn emitterPdf(slot: u32, corners: mat3x3f, toward: vec3f) -> f32 {
    let seenArea = 0.5 * abs(dot(cross(corners[1] - corners[0], corners[2] - corners[0]), safeNormalize(toward)));
    return shareOf(leafProbability(SKY_ROWS, job.emitterLevels, slot) * dot(toward, toward), seenArea);
}

fn emitterPdfOfHit(id: u32, corners: mat3x3f, toward: vec3f) -> f32 {
    let run = emitterRunAt(id, false);
    if (job.emitters == 0u || id - run.firstId >= run.count) {
        return 0.0;
    }
    return emitterPdf(run.firstSlot + id - run.firstId, corners, toward);
}

struct LightSample {
    // Its `light` is radiance, or a punctual light's irradiance.
    ray: ShadowRay,
    // Per solid angle; for a punctual light, a probability.
    pdf: f32,
    flags: u32,
    aim: Hit,
}

fn sampleSky(guide: Guide, pair: vec2f) -> LightSample {
    var y = pair.y;
    let tree = select(0u, guide.tree, decide(&y, guide.share));
    var random = vec2f(pair.x, y);
    let coarse = descend(tree, vec2u(0u, GUIDE_LEVELS), vec3u(), &random);
    let leaf = descend(0u, vec2u(GUIDE_LEVELS, SKY_LEVELS), coarse, &random);
    let point = skyPoint(vec2f(leaf.xy) + random);
    let pdf = skyPdf(guide, leaf.z, point);
    return LightSample(ShadowRay(normalize(point), FARTHEST, environmentRadiance(point, 0.0)), pdf, 0u, Hit());
}

// What the point emits is found when the ray arrives, as its triangle may be in another page.
fn sampleEmitter(position: vec3f, pair: vec2f) -> LightSample {
    var random = pair;
    let slot = descend(SKY_ROWS, vec2u(0u, job.emitterLevels), vec3u(), &random).z;
    let row = emitterTriangleRow(slot);
    let corners = mat3x3f(rowVector(tableRow(row)), rowVector(tableRow(row + 1u)), rowVector(tableRow(row + 2u)));
    let weights = sqrt(random.x) * vec2f(1.0 - random.y, random.y);
    let point = corners * vec3f(1.0 - weights.x - weights.y, weights);
    let toward = point - position;
    let distance = length(toward);
    let ray = ShadowRay(safeNormalize(toward), distance * 0.9999 - 1e-5 * length(point), vec3f(1.0));
    let aim = Hit(RayPoint(distance, tableRow(row).w), weights, false);
    return LightSample(ray, emitterPdf(slot, corners, toward), SHADOW_TO_EMITTER, aim);
}

const PUNCTUAL_CANDIDATES = 32u;

struct PunctualChoice {
    light: u32,
    probability: f32,
    // About what all of them give.
    irradiance: f32,
}

// Picks one by its irradiance here. Of very many lights, only every so many are weighed, from a random first one on.
fn choosePunctual(position: vec3f, normal: vec3f, isTwoSided: bool, random: f32) -> PunctualChoice {
    let count = frame.directionalLights + frame.localLights;
    let stride = (count + PUNCTUAL_CANDIDATES - 1u) / PUNCTUAL_CANDIDATES;
    var x = random * f32(stride);
    var choice = PunctualChoice();
    let first = u32(x);
    x = fract(x);
    for (var index = first; index < count; index += stride) {
        let light = loadLight(index);
        let incidence = incidenceOf(light, index >= frame.directionalLights, position);
        let cosine = dot(normal, incidence.toLight);
        let weight = dot(light.intensity, vec3f(incidence.falloff / 3.0)) * select(0.0, 0.1 + abs(cosine), cosine > 0.0 || isTwoSided);
        if (weight > 0.0 && decideAmong(&x, weight, choice.irradiance)) {
            choice.light = index;
            choice.probability = weight;
        }
        choice.irradiance += weight;
    }
    return PunctualChoice(choice.light, shareOf(choice.probability, choice.irradiance * f32(stride)), choice.irradiance * f32(stride));
}

fn aimAtPunctual(position: vec3f, choice: PunctualChoice, random: vec2f) -> LightSample {
    let light = loadLight(choice.light);
    let isLocal = choice.light >= frame.directionalLights;
    let incidence = incidenceOf(light, isLocal, position);
    let reach = select(FARTHEST, 0.999 * distance(light.position, position), isLocal) * f32(job.castsShadows);
    let flags = SHADOW_TO_PUNCTUAL | select(0u, SHADOW_TO_LOCAL, isLocal);
    let direction = normalize(axesAbout(incidence.toLight) * vec3f(pointInDisc(random) * light.discRadius, 1.0));
    return LightSample(ShadowRay(select(incidence.toLight, direction, light.discRadius > 0.0), reach, light.intensity * incidence.falloff), choice.probability, flags, Hit());
}

// How often to sample the sky and the emitters, from rough guesses of what each kind gives. The guesses know nothing of
// shadows, so no kind that is there gets a very small share. The result survives being packed into a path.
fn lightSharesAt(punctualIrradiance: f32) -> vec2f {
    let sky = select(0.0, 0.25 * treeTotal(0u), frame.environmentScale > 0.0);
    let emitters = select(0.0, treeTotal(SKY_ROWS) / job.sceneArea, job.emitters > 0u);
    let guesses = sqrt(vec3f(sky, emitters, punctualIrradiance));
    let shares = select(vec3f(0.0), max(guesses, vec3f(0.08 * dot(guesses, vec3f(1.0)))), guesses > vec3f(0.0));
    return unpack2x16unorm(pack2x16unorm(shares.xy / max(dot(shares, vec3f(1.0)), 1e-20)));
}

// Also says how often it samples the sky and the emitters here.
fn sampleLight(path: Path, normal: vec3f, isTwoSided: bool, random: vec3f, shares: ptr<function, vec2f>) -> LightSample {
    let position = path.position;
    let punctual = choosePunctual(position, normal, isTwoSided, random.z);
    *shares = lightSharesAt(punctual.irradiance);
    var share = select(0.0, 1.0 - shares.x - shares.y, punctual.irradiance > 0.0);
    var x = random.x;
    var sampled = LightSample();
    if (shares.x > 0.0 && decideAmong(&x, shares.x, shares.y + share)) {
        sampled = sampleSky(guideOf(path), vec2f(x, random.y));
        share = shares.x;
    } else if (shares.y > 0.0 && decideAmong(&x, shares.y, share)) {
        sampled = sampleEmitter(position, vec2f(x, random.y));
        share = shares.y;
    } else if (share > 0.0) {
        sampled = aimAtPunctual(position, punctual, vec2f(x, random.y));
    }
    sampled.pdf *= share;
    return sampled;
}
