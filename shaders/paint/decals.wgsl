// Projects decals onto a surface point, from the top of the stack down, until the point is covered.

#include "light/frame.wgsl"
#include "material/evaluate.wgsl"
#include "paint/cursor.wgsl"

// All but `top` are premultiplied by the share of the surface that they cover, which is the colour's alpha.
struct Paint {
    color: vec4f,
    roughness: f32,
    // What normal maps add to the surface's unit normal.
    tilt: vec3f,
    // One more than the id of the topmost decal that plainly shows, or 0.
    top: u32,
}

// Less than this does not show in the picture.
const FAINTEST = 1.0 / 4096.0;

// Where one decal lands.
struct Landing {
    decal: u32,
    color: vec4f,
    uv: Uv,
    toProjector: vec3f,
    distance: f32,
}

// A colour of zero where it does not land. Whether the projector can see the point is left to the caller.
fn land(decal: u32, surface: Surface, face: vec3f, normal: vec3f) -> Landing {
    var landing: Landing;
    let projector = loadProjector(decal);
    let offset = surface.position - projector.position;
    let local = offset * projector.axes;
    let halfSize = projector.halfSize + projector.slope * local.z;
    if (!(local.z > 0.0 && local.z <= projector.depth && all(abs(local.xy) < halfSize))) {
        return landing;
    }
    let back = select(-projector.axes[2] * local.z, -offset, projector.slope.x > 0.0);
    landing.decal = decal;
    landing.distance = length(back);
    landing.toProjector = back / landing.distance;
    if (dot(face, landing.toProjector) <= 0.0) {
        return landing;
    }
    let place = local.xy / halfSize;
    let alongX = surface.positionDdx * projector.axes;
    let alongY = surface.positionDdy * projector.axes;
    let ddx = (alongX.xy - place * projector.slope * alongX.z) / halfSize;
    let ddy = (alongY.xy - place * projector.slope * alongY.z) / halfSize;
    const UV_FROM_PLACE = vec2f(0.5, -0.5);
    landing.uv = Uv(0.5 + place * UV_FROM_PLACE, ddx * UV_FROM_PLACE, ddy * UV_FROM_PLACE);
    // The border fades over its last pixel, and paint thins out just before the projector's rays graze the surface.
    let border = saturate((1.0 - abs(place)) * inverseSqrt(max(ddx * ddx + ddy * ddy, vec2f(1e-20))));
    let share = border.x * border.y * saturate(12.0 * dot(normal, landing.toProjector));
    let tint = bitcast<vec4f>(decalRow(decal, 4u));
    landing.color = samplePaint(decalRow(decal, 5u).x, landing.uv) * vec4f(tint.rgb, 1.0) * (tint.a * share);
    return landing;
}

fn samplePaint(image: u32, uv: Uv) -> vec4f {
    return tableSampleGrad(image, frame.paintSampler, uv.value, uv.ddx, uv.ddy);
}

fn addUnder(paint: ptr<function, Paint>, landing: Landing, normal: vec3f) {
    let row = decalRow(landing.decal, 5u);
    let color = landing.color * (1.0 - paint.color.a);
    var roughness = bitcast<f32>(row.z);
    if (row.y >> 16u != NO_IMAGE) {
        roughness *= samplePaint(row.y >> 16u, landing.uv).g;
    }
    if ((row.y & 0xffffu) != NO_IMAGE) {
        let local = 2.0 * samplePaint(row.y & 0xffffu, landing.uv).xyz - 1.0;
        let bitangent = safeNormalize(cross(normal, loadProjector(landing.decal).axes[0]));
        paint.tilt += (cross(bitangent, normal) * local.x + bitangent * local.y) * (color.a / max(local.z, 0.1));
    }
    if (paint.top == 0u && color.a > 0.1) {
        paint.top = row.w + 1u;
    }
    paint.roughness += roughness * color.a;
    paint.color += color;
}

fn paintAt(surface: Surface, toViewer: vec3f) -> Paint {
    var paint: Paint;
    if (frame.decals == 0u || surface.isStroke) {
        return paint;
    }
    let face = faceNormal(surface, toViewer);
    let normal = smoothNormal(surface, face);
    // A pixel's centre may lie a little past its triangle, inside the next wall. So rays start a pixel clear of it.
    let pixel = min(length(surface.positionDdx), length(surface.positionDdy));
    let start = surface.position + face * (0.25 * pixel + 2e-6 * length(surface.position));
    var cursor = startDecals(surface.position);
    // Neighbours try the same decal at the same time, so they read the same rows and cast like rays.
    var decal = 0u;
    while (paint.color.a < 1.0 - FAINTEST && nextDecal(&cursor, &decal)) {
        let landing = land(decal, surface, face, normal);
        if (landing.color.a > 0.0 && !isOccludedInDecal(decal, start, landing.toProjector, 2.0 * pixel, landing.distance - 2.0 * pixel)) {
            addUnder(&paint, landing, normal);
        }
    }
    return paint;
}

// Paint is an opaque dielectric that keeps the surface's bumps.
fn coverWithPaint(bsdf: ptr<function, Bsdf>, paint: Paint, isBlended: bool) {
    let under = select(1.0, bsdf.baseColor.a, isBlended) * (1.0 - paint.color.a);
    let alpha = paint.color.a + under;
    let bare = under / alpha;
    bsdf.baseColor = vec4f(paint.color.rgb / alpha + bsdf.baseColor.rgb * bare, alpha);
    bsdf.roughness = paint.roughness / alpha + bsdf.roughness * bare;
    bsdf.normal = safeNormalize(bsdf.normal + paint.tilt / alpha);
    bsdf.f0 = mix(vec3f(0.04), bsdf.f0, bare);
    bsdf.f90 = mix(1.0, bsdf.f90, bare);
    bsdf.emissive *= bare;
    bsdf.metallic *= bare;
    bsdf.clearcoat *= bare;
    bsdf.sheenColor *= bare;
    bsdf.transmission *= bare;
    bsdf.diffuseTransmission *= bare;
    bsdf.iridescence *= bare;
    bsdf.anisotropy *= bare;
}

fn paintedMaterial(material: Material, surface: Surface, toViewer: vec3f, isBlended: bool) -> Bsdf {
    // Paint goes first, while few registers are live.
    var paint: Paint;
    if (PAINTED) {
        paint = paintAt(surface, toViewer);
    }
    var bsdf = evaluateMaterial(material, surface, toViewer);
    if (PAINTED && paint.color.a > 0.0) {
        coverWithPaint(&bsdf, paint, isBlended);
    }
    return bsdf;
}
