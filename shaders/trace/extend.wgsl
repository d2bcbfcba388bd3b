// The first half of a round: casts each path's shadow ray and then its own. What reaches a light goes to the film; what
// meets a surface is listed for trace/shade.wgsl. This kernel reads no material, so it is small and one serves all scenes.

#include "scene/objects.wgsl"
#include "trace/learn_sky.wgsl"
#include "trace/nearest.wgsl"

// Each object's first cluster, four to a row.
@group(2) @binding(7) var firstClusters: texture_2d<u32>;

// Of the path whose ray is being cast. PATH_SHADOW is set while that is its shadow ray.
var<private> rayFlags: u32;

fn triangleId(object: u32, index: u32) -> u32 {
    return textureLoad(firstClusters, rowAddress(object / 4u), 0)[object % 4u] * CLUSTER_TRIANGLES + index;
}

// Triangles block light from both sides. But the camera culls as the rasteriser does, and a local light shines out of a
// bulb that is modelled around it. Ghosts show to the camera alone.
fn classifyHit(id: u32, windsBack: bool) -> u32 {
    let cluster = clusterOf(id);
    let flags = instances[cluster.instance].flags;
    // A skinned object's tree holds its mirror image, if any, where another's instance does.
    let isBack = windsBack != (isSet(flags, INSTANCE_MIRRORED) && determinant(linearPart(instances[cluster.instance])) > 0.0);
    let traits = clusterTraits(cluster);
    let isShadow = isSet(rayFlags, PATH_SHADOW);
    let isCamera = !isShadow && isSet(rayFlags, PATH_STRAIGHT);
    let isCulled = select(isCamera && isBack, !isBack, isSet(rayFlags, SHADOW_TO_LOCAL)) && !isSet(traits, TRAIT_DOUBLE_SIDED);
    if (isCulled || (!isCamera && isSet(flags, INSTANCE_GHOSTED))) {
        return HIT_IGNORED;
    }
    if (isShadow && !isSet(traits, TRAIT_MASKED | TRAIT_BLENDED | TRAIT_TRANSMISSIVE)) {
        return HIT_ENDS;
    }
    return select(select(HIT_FRONT, HIT_BACK, isBack), HIT_BLENDED, isSet(traits, TRAIT_BLENDED) || isSet(flags, INSTANCE_GHOSTED));
}

// The pixel filter is a box, as in the rasteriser. A thread outside the film gets a path that has already ended.
fn cameraPath(fresh: u32) -> Path {
    let number = paths.round.place + fresh;
    let places = paths.round.places;
    let inFilm = pixelOfPlace(number % places);
    var path = Path();
    path.cell = firstCellOf(job.filmOrigin + inFilm);
    path.sampleNumber = paths.round.sampleNumber + number / places;
    let inPixel = randomPair(path, FOR_CAMERA);
    path.cell += cellWithinPixel(inPixel);
    let across = acrossView(vec2f(job.filmOrigin + inFilm) + inPixel, job.lensShift);
    var toward = across * job.lensSlope - frame.back;
    let isOrthographic = job.lensSlope.y == 0.0;
    path.position = across * job.lensOffset + toward * select(0.0, job.clip.x, isOrthographic);
    if (job.lensRadius > 0.0) {
        // A thin lens: all of a pixel's rays meet at the depth in focus.
        path.position = mat2x3f(frame.right, frame.up) * pointInDisc(randomPair(path, FOR_LENS)) * job.lensRadius;
        toward -= path.position / job.focus;
    }
    path.direction = normalize(toward);
    path.passed = RayPoint(select(job.clip.x * length(toward), 0.0, isOrthographic), NO_HIT);
    path.throughput = vec3f(frame.exposure);
    path.flags = select(PATH_ENDED, PATH_STRAIGHT | PATH_UNCOVERED | PATH_ONLY_GLASS, all(inFilm < job.filmSize));
    return path;
}

// Where the ray comes down on the floor. The floor lets through what comes from below.
fn distanceToGround(origin: vec3f, direction: vec3f) -> f32 {
    let height = dot(job.ground, vec4f(origin, 1.0));
    let descent = -dot(job.ground.xyz, direction);
    return select(FARTHEST, min(height / descent, FARTHEST), height > 0.0 && descent > 0.0);
}

fn startSearch(path: Path, at: u32) -> Search {
    let isShadow = isSet(path.flags, PATH_SHADOW);
    var search = Search(rayOrigin(path, isShadow), path.direction, path.passed, Hit(RayPoint(FARTHEST, NO_HIT), vec2f(), false), false);
    if (isShadow) {
        let ray = loadShadowRay(at);
        search.direction = ray.direction;
        search.hit.rayPoint.distance = ray.reach;
    } else if (isSet(path.flags, PATH_STRAIGHT)) {
        search.hit.rayPoint.distance = min((job.clip.y + dot(search.origin, frame.back)) / -dot(search.direction, frame.back), FARTHEST);
    }
    return search;
}

// The floor is no part of the scene, and no section cuts it.
fn castRay(search: ptr<function, Search>, isShadow: bool) {
    let toGround = distanceToGround(search.origin, search.direction);
    let meetsGround = toGround < search.hit.rayPoint.distance;
    let kept = keptStretch(search.origin, search.direction, FARTHEST);
    search.hit.rayPoint.distance = min(search.hit.rayPoint.distance, min(toGround, kept.y));
    if (kept.x > search.after.distance) {
        search.after = RayPoint(kept.x, NO_HIT);
    }
    search.hasEnded = meetsGround && isShadow;
    if (!search.hasEnded && search.after.distance <= search.hit.rayPoint.distance) {
        searchNearestFirst(search);
    }
    if (meetsGround && search.hit.rayPoint.id == NO_HIT) {
        search.hit.rayPoint = RayPoint(toGround, GROUND_ID);
    }
}

fn listHit(index: u32, hit: Hit, isOfShadowRay: bool, hasArrived: bool) {
    let at = hitAddress(atomicAdd(&paths.hits, 1u));
    paths.rows[at] = vec4u(index, hit.rayPoint.id, u32(isOfShadowRay), u32(hasArrived));
    setPathRow(at, 1u, vec3f(hit.rayPoint.distance, hit.weights), 0u);
}

// What the camera sees directly is left to trace/resolve.wgsl.
fn escape(path: Path) {
    if (isSet(path.flags, PATH_UNCOVERED)) {
        return;
    }
    addFeatures(path, path.throughput / frame.exposure, vec3f(0.0));
    if (seesBackgroundThroughGlass(path)) {
        addColorToFilm(path, job.glassWord, path.throughput / frame.exposure);
    } else if (frame.environmentScale > 0.0) {
        let light = skyLight(path);
        addLight(path, light);
        learnSky(path, path.direction, light, GUIDE_ESCAPES);
    }
}

@compute @workgroup_size(TRACE_WORKGROUP)
fn extend(@builtin(global_invocation_id) thread: vec3u) {
    let index = thread.x;
    let isFresh = index >= paths.round.survivors;
    if (index >= paths.round.survivors + paths.round.fresh) {
        return;
    }
    let at = pathAddress(index, false);
    var path: Path;
    if (isFresh) {
        path = cameraPath(index - paths.round.survivors);
    } else {
        path = loadPath(at);
    }
    // Both rays are cast from one place in the code, so that threads with either kind work together.
    while ((path.flags & (PATH_SHADOW | PATH_ENDED)) != PATH_ENDED) {
        var search = startSearch(path, at);
        rayFlags = path.flags;
        atomicAdd(&paths.rays, 1u);
        let isShadow = isSet(path.flags, PATH_SHADOW);
        castRay(&search, isShadow);
        // The floor is as invisible through glass as it is beside it.
        let isFloorBehindGlass = search.hit.rayPoint.id == GROUND_ID && seesBackgroundThroughGlass(path);
        if (search.hit.rayPoint.id != NO_HIT && !search.hasEnded && !isFloorBehindGlass) {
            if (isFresh) {
                storePath(at, path);
            }
            listHit(index, search.hit, isShadow, false);
            return;
        }
        if (!isShadow) {
            escape(path);
            return;
        }
        if (!search.hasEnded && isSet(path.flags, SHADOW_TO_EMITTER)) {
            let aim = pathRow(at, ROW_AIM_AND_MEDIUM);
            listHit(index, Hit(RayPoint(loadShadowRay(at).reach, aim.z), bitcast<vec2f>(aim.xy), false), true, true);
            return;
        }
        if (!search.hasEnded) {
            let ray = loadShadowRay(at);
            addLight(path, ray.light);
            if (!isSet(path.flags, SHADOW_TO_PUNCTUAL)) {
                learnSky(path, ray.direction, ray.light, GUIDE_ARRIVALS);
            }
        }
        path = withoutShadowRay(path);
    }
}
