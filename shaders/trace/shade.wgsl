// The second half of a round, once for each page: evaluates the surface at each hit. A ray crosses it, or its path
// samples a light and scatters. What goes on joins the next round's queue.

#include "trace/learn_sky.wgsl"
#include "trace/surface.wgsl"

const MOST_BOUNCES = 64u;
const MOST_LEARNING_BOUNCES = 5u;
const MOST_CROSSINGS = 255u;
// Russian roulette spares paths this short.
const SURE_BOUNCES = 3u;

// All that a queue holds of a path.
struct PathState {
    path: Path,
    shadow: ShadowRay,
    // The weights and id of the point that the shadow ray is aimed at.
    aim: vec3u,
    // The material of the volume that it is in, or NO_HIT.
    medium: u32,
}

fn keep(pathState: PathState) {
    let at = pathAddress(atomicAdd(&paths.survivors, 1u), true);
    storePath(at, pathState.path);
    if (isSet(pathState.path.flags, PATH_SHADOW)) {
        storeShadowRay(at, pathState.shadow);
    }
    if (sceneHas(FEATURE_TRANSMISSION) || isSet(pathState.path.flags, SHADOW_TO_EMITTER)) {
        paths.rows[at + ROW_AIM_AND_MEDIUM * job.capacity] = vec4u(pathState.aim, pathState.medium);
    }
}

// Returns false if the ray has crossed as many surfaces as it may.
fn passThrough(path: ptr<function, Path>, rayPoint: RayPoint) -> bool {
    path.passed = rayPoint;
    path.flags += ONE_CROSSING;
    return path.flags / ONE_CROSSING < MOST_CROSSINGS;
}

// Beer's law. A wall that is met from inside tells the medium, even if the path does not know that it entered.
fn absorbed(medium: u32, point: Point, distance: f32) -> vec3f {
    let row = select(medium, point.volume, point.isInside);
    if (!sceneHas(FEATURE_TRANSMISSION) || row == NO_HIT) {
        return vec3f(1.0);
    }
    return exp(-loadLayers(Material(row, MaterialCore())).absorption * distance);
}

// Paths find the sky and emitters through any glass, but never a punctual light. So a punctual light shines through all glass, without refraction.
fn continueShadowRay(pathState: ptr<function, PathState>, point: Point, rayPoint: RayPoint, hasArrived: bool) {
    if (hasArrived) {
        addLight(pathState.path, pathState.shadow.light * point.emission * select(point.coverage, 0.0, isSectionedAway(point.position)));
    } else {
        let passes = point.layering.isClear || isSet(pathState.path.flags, SHADOW_TO_PUNCTUAL);
        let through = point.layering.straight * absorbed(NO_HIT, point, rayPoint.distance - pathState.path.passed.distance);
        pathState.shadow.light *= mix(vec3f(1.0), select(vec3f(0.0), through, passes), point.coverage);
        var path = pathState.path;
        if (maxComponent(pathState.shadow.light) > 0.0 && passThrough(&path, rayPoint)) {
            pathState.path = path;
            return;
        }
    }
    pathState.path = withoutShadowRay(pathState.path);
}

fn estimateDirectLight(pathState: ptr<function, PathState>, point: Point, random: vec3f) {
    let axes = point.layering.axes;
    var lobes = point.layering.lobes;
    var shares = vec2f();
    let sampled = sampleLight(pathState.path, axes[2], any(lobes.throughShares > vec2f(0.0)), random, &shares);
    pathState.path.lightShares = shares;
    let isPunctual = isSet(sampled.flags, SHADOW_TO_PUNCTUAL);
    let l = sampled.ray.direction * axes;
    // Its shadow rays pass through glass, so it may show in glass only on the way from the camera, and at the last wall.
    let hidesPunctual = isPunctual && (!isSet(pathState.path.flags, PATH_ONLY_GLASS) || lobes.eta > 1.0);
    // Glass that shows the background does not show the sky too.
    let hidesSky = l.z < 0.0 && !isSet(sampled.flags, SHADOW_TO_PUNCTUAL | SHADOW_TO_EMITTER) && seesBackgroundThroughGlass(pathState.path);
    if (hidesPunctual || hidesSky) {
        lobes.glass = vec3f(0.0);
    }
    let scattered = evaluateBsdf(lobes, l);
    let weight = shareOf(select(misWeight(sampled.pdf, scattered.pdf), 1.0, isPunctual), sampled.pdf);
    pathState.shadow = ShadowRay(sampled.ray.direction, sampled.ray.reach, pathState.path.throughput * scattered.color * sampled.ray.light * weight);
    pathState.aim = vec3u(bitcast<vec2u>(sampled.aim.weights), sampled.aim.rayPoint.id);
    if (weight > 0.0 && maxComponent(pathState.shadow.light) > 0.0) {
        pathState.path.flags |= PATH_SHADOW | sampled.flags | select(0u, SHADOW_UNDER, l.z < 0.0);
    }
}

fn bounce(pathState: ptr<function, PathState>, point: Point, random: vec4f) {
    let lobes = point.layering.lobes;
    let sampled = sampleBsdf(lobes, random.xyz);
    let scattered = evaluateBsdf(lobes, sampled.l);
    let passesGlass = sampled.isGlass && sampled.l.z < 0.0;
    pathState.path.direction = safeNormalize(point.layering.axes * sampled.l);
    pathState.path.pdf = scattered.pdf;
    pathState.path.throughput *= scattered.color * shareOf(1.0, scattered.pdf);
    pathState.path.flags = (pathState.path.flags & ~select(PATH_ONLY_GLASS, 0u, passesGlass)) | select(0u, PATH_UNDER, sampled.l.z < 0.0);
    if (passesGlass && point.volume != NO_HIT) {
        pathState.medium = select(point.volume, NO_HIT, point.isInside);
    }
    // Russian roulette. The square root keeps dim paths for longer, which costs less than their noise would.
    let brightest = maxComponent(pathState.path.throughput) / frame.exposure;
    let survival = select(min(sqrt(brightest), 1.0), 1.0, bouncesOf(pathState.path) < SURE_BOUNCES);
    if (sampled.l.z != 0.0 && brightest > 0.0 && random.w < survival && bouncesOf(pathState.path) < select(MOST_BOUNCES, MOST_LEARNING_BOUNCES, job.learns != 0u)) {
        pathState.path.throughput /= survival;
    } else {
        pathState.path.flags |= PATH_ENDED;
    }
}

// Three overlapping bands, from -1.5 to 1.5, each of which averages 1.
fn wavelengthOf(path: Path) -> f32 {
    return 3.0 * randomPair(path, FOR_WAVELENGTH).x - 1.5;
}

fn colorOfWavelength(wavelength: f32) -> vec3f {
    return 3.0 * saturate(vec3f(-wavelength, 1.0 - abs(wavelength), wavelength));
}

// The floor's shadow is the light that reaches it over the light that the same rays would find with nothing in their way.
fn addBareGround(pathState: PathState) {
    var light = select(vec3f(0.0), skyLight(pathState.path), frame.environmentScale > 0.0);
    if ((pathState.path.flags & (PATH_SHADOW | SHADOW_TO_EMITTER)) == PATH_SHADOW) {
        light += pathState.shadow.light;
    }
    addToFilm(pathState.path, FILM_GROUND_BARE, meanComponent(light));
}

// The denoiser keeps the edges of its features, so those of a mirror or of smooth glass are of what it shows.
fn showsFeatures(path: Path, lobes: BsdfLobes) -> bool {
    const SMOOTH = 0.005;
    let isSpecular = lobes.frontShares.x + lobes.throughShares.y > 0.9 && lobes.alpha.x < SMOOTH;
    return !isSpecular || bouncesOf(path) >= 4u;
}

fn scatterAt(pathState: ptr<function, PathState>, point: Point, rayPoint: RayPoint) {
    var path = pathState.path;
    let lobes = point.layering.lobes;
    if (showsFeatures(path, lobes)) {
        let albedo = lobes.diffuse + lobes.diffuseThrough + lobes.headOn + lobes.glass + point.emission;
        addFeatures(path, albedo * path.throughput / frame.exposure, point.layering.axes[2]);
        path.flags |= PATH_HAS_FEATURES;
    }
    if (point.disperses && !isSet(path.flags, PATH_DISPERSED)) {
        path.throughput *= colorOfWavelength(wavelengthOf(path));
        path.flags |= PATH_DISPERSED;
    }
    path.position = point.position;
    path.clearance = point.clearance;
    path.travelled += rayPoint.distance;
    path.passed = RAY_START;
    path.flags = (path.flags & ~(PATH_STRAIGHT | PATH_UNDER) & (ONE_CROSSING - 1u)) + ONE_BOUNCE;
    pathState.path = path;
    learnVertex(path);
    let rest = randomPair(path, FOR_REST);
    estimateDirectLight(pathState, point, vec3f(randomPair(path, FOR_LIGHT), rest.x));
    // The shadow ray and the path add up separately, so they may share a number.
    bounce(pathState, point, vec4f(randomPair(path, FOR_DIRECTION), rest));
}

fn continuePath(pathState: ptr<function, PathState>, point: Point, rayPoint: RayPoint) {
    var path = pathState.path;
    let random = randomPair(path, FOR_CROSSING);
    path.throughput *= absorbed(pathState.medium, point, rayPoint.distance - path.passed.distance);
    var stops = random.x < point.coverage;
    let catchesShadow = rayPoint.id == GROUND_ID && isSet(path.flags, PATH_UNCOVERED);
    if (stops && isSet(path.flags, PATH_UNCOVERED) && point.isUnlit && job.unlitWord != 0u) {
        addColorToFilm(path, job.unlitWord, saturate(path.throughput * point.emission));
        countOnFilm(path, job.unlitWord + FILM_COLOR_WORDS);
        pathState.path.flags |= PATH_ENDED;
        return;
    }
    if (stops && isSet(path.flags, PATH_UNCOVERED)) {
        countOnFilm(path, select(FILM_COVERED, FILM_ON_GROUND, catchesShadow));
        path.flags ^= PATH_UNCOVERED | select(0u, PATH_CATCHES_SHADOW, catchesShadow);
    }
    if (stops && any(point.emission > vec3f(0.0))) {
        let pdf = path.lightShares.y * emitterPdfOfHit(rayPoint.id, point.corners, point.position - path.position);
        addLight(path, path.throughput * point.emission * misWeight(path.pdf, pdf));
    }
    if (stops && point.isUnlit) {
        addFeatures(path, point.emission * path.throughput / frame.exposure, vec3f(0.0));
    }
    let clear = select(0.0, meanComponent(point.layering.straight), point.layering.isClear);
    if (stops && clear > 0.0) {
        let chance = clear / (clear + point.layering.albedo);
        stops = random.y >= chance;
        path.throughput *= select(point.layering.straight / chance, vec3f(1.0 / (1.0 - chance)), stops);
    }
    let goesOn = select(passThrough(&path, rayPoint), point.layering.albedo > 0.0, stops);
    path.flags |= select(PATH_ENDED, 0u, goesOn);
    pathState.path = path;
    if (stops && goesOn) {
        scatterAt(pathState, point, rayPoint);
    }
    if (catchesShadow) {
        addBareGround(*pathState);
    }
}

@compute @workgroup_size(TRACE_WORKGROUP)
fn shade(@builtin(global_invocation_id) thread: vec3u) {
    if (thread.x >= atomicLoad(&paths.hits)) {
        return;
    }
    let listed = pathRow(hitAddress(thread.x), 0u);
    let hit = rowVector(pathRow(hitAddress(thread.x), 1u));
    let rayPoint = RayPoint(hit.x, listed.y);
    if ((rayPoint.id == GROUND_ID && batch.page > 0u) || (rayPoint.id != GROUND_ID && !isInBatch(clusterOf(rayPoint.id)))) {
        return;
    }
    let at = pathAddress(listed.x, false);
    let isShadow = listed.z != 0u;
    var pathState = PathState(loadPath(at), ShadowRay(), vec3u(), NO_HIT);
    if (isShadow || (sceneHas(FEATURE_TRANSMISSION) && listed.x < paths.round.survivors)) {
        let row = pathRow(at, ROW_AIM_AND_MEDIUM);
        pathState.aim = row.xyz;
        pathState.medium = row.w;
    }
    if (isShadow) {
        pathState.shadow = loadShadowRay(at);
    } else {
        pathState.path = withoutShadowRay(pathState.path);
    }
    let direction = select(pathState.path.direction, pathState.shadow.direction, isShadow);
    var point: Point;
    if (rayPoint.id == GROUND_ID) {
        point = groundPoint(rayOrigin(pathState.path, false) + direction * rayPoint.distance);
    } else {
        point = trianglePoint(rayPoint.id, hit.yz, direction, pathState.path.travelled + rayPoint.distance, wavelengthOf(pathState.path));
    }
    if (isShadow) {
        continueShadowRay(&pathState, point, rayPoint, listed.w != 0u);
    } else {
        continuePath(&pathState, point, rayPoint);
    }
    if ((pathState.path.flags & (PATH_SHADOW | PATH_ENDED)) != PATH_ENDED) {
        keep(pathState);
    }
}
