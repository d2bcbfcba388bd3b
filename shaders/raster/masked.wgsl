#include "material/alpha.wgsl"
#include "material/alpha_to_coverage.wgsl"
#include "material/table_textures.wgsl"
#include "raster/opaque.wgsl"
#include "shade/interpolate.wgsl"
#include "shared/occluders.wgsl"

// Only the pipeline of shadow maps has this feature, so every other view sees glass as a surface.
override CASTS_THROUGH_GLASS = (FEATURES & FEATURE_TRANSMISSION) != 0u;

// A texture's UV and the vertex colour's alpha over a triangle, as planes that are linear in the picture.
struct TexturePlanes {
    slots: u32,
    // At the first corner.
    origin: vec3f,
    // Their differences from `origin` over w, and 1 over w: the two slopes, and the values at the anchor.
    planes: mat3x4f,
}

struct FragmentInputs {
    // If not, the triangle is solid and the rest is unset.
    isCut: bool,
    // A pixel that depends on neither the tile nor the patch.
    anchor: vec2i,
    material: Material,
    alpha: TexturePlanes,
    transmission: TexturePlanes,
    // For a material that is not masked.
    cutoff: f32,
}

// `corners` has the first corner's attributes, and as gradients the differences of the other two from those.
fn texturePlanes(material: Material, role: u32, corners: Surface, alphas: vec3f, edges: mat3x3f) -> TexturePlanes {
    var uv = Uv();
    var slots = 0u;
    if (hasTexture(material, role)) {
        let texture = loadTexture(material, role);
        uv = transformedUv(texture, corners);
        slots = texture.slots;
    }
    let differences = mat3x4f(vec4f(0.0, 0.0, 0.0, 1.0), vec4f(uv.ddx, alphas.y - alphas.x, 1.0), vec4f(uv.ddy, alphas.z - alphas.x, 1.0));
    return TexturePlanes(slots, vec3f(uv.value, alphas.x), differences * edges);
}

fn fragmentInputsOf(triangle: Triangle, isFront: bool) -> FragmentInputs {
    let traitsCut = TRAIT_MASKED | TRAIT_BLENDED | select(0u, TRAIT_TRANSMISSIVE, CASTS_THROUGH_GLASS);
    if ((clusterTraits(triangle.cluster) & traitsCut) == 0u) {
        return FragmentInputs();
    }
    let material = loadMaterial(clusterMaterial(triangle.cluster));
    let cutoff = select(0.0, view.blendedCutoff, (clusterTraits(triangle.cluster) & TRAIT_BLENDED) != 0u);
    let anchor = select(view.size / 2, snap(triangle.screen[0]) >> vec2u(8u), canSnap(triangle.screen[0]));
    let edges = edgeFunctions(triangle.screen, anchor);
    let colors = cornerColors(triangle);
    let corners = coloredSurface(colors, Barycentrics(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, 1.0), 0.0));
    let alphas = transpose(colors.color)[3];
    return FragmentInputs(
        true, anchor, material, texturePlanes(material, ROLE_BASE_COLOR, corners, alphas, edges),
        texturePlanes(material, ROLE_TRANSMISSION, corners, alphas, edges), cutoff);
}

const PLANES_ROWS = 4u;

fn storePlanes(row: u32, texture: TexturePlanes) {
    records.rows[row] = vec4u(bitcast<vec3u>(texture.origin), texture.slots);
    records.rows[row + 1u] = bitcast<vec4u>(texture.planes[0]);
    records.rows[row + 2u] = bitcast<vec4u>(texture.planes[1]);
    records.rows[row + 3u] = bitcast<vec4u>(texture.planes[2]);
}

fn loadPlanes(row: u32) -> TexturePlanes {
    let first = records.rows[row];
    let planes = mat3x4f(bitcast<vec4f>(records.rows[row + 1u]), bitcast<vec4f>(records.rows[row + 2u]), bitcast<vec4f>(records.rows[row + 3u]));
    return TexturePlanes(first.w, bitcast<vec3f>(first.xyz), planes);
}

override INPUT_ROWS = 2u + select(1u, 2u, CASTS_THROUGH_GLASS) * PLANES_ROWS;

fn hasInputs(inputs: FragmentInputs) -> bool {
    return inputs.isCut;
}

// Of the material, only what the alpha test reads is kept. Anchors are within the guard band, so they fit 16 bits.
fn storeInputs(row: u32, inputs: FragmentInputs) {
    if (!inputs.isCut) {
        return;
    }
    let core = inputs.material.core;
    records.rows[row] = vec4u(packPixel(inputs.anchor + i32(GUARD_BAND)), core.features, core.roles, core.maskSize);
    records.rows[row + 1u] = bitcast<vec4u>(vec4f(core.baseColor.a, core.alphaCutoff, core.shadowTransmission, inputs.cutoff));
    storePlanes(row + 2u, inputs.alpha);
    if (CASTS_THROUGH_GLASS) {
        storePlanes(row + 2u + PLANES_ROWS, inputs.transmission);
    }
}

fn loadInputs(row: u32) -> FragmentInputs {
    let words = records.rows[row];
    let factors = bitcast<vec4f>(records.rows[row + 1u]);
    var core: MaterialCore;
    core.features = words.y;
    core.roles = words.z;
    core.maskSize = words.w;
    core.baseColor.a = factors.x;
    core.alphaCutoff = factors.y;
    core.shadowTransmission = factors.z;
    let anchor = unpackPixel(words.x) - i32(GUARD_BAND);
    return FragmentInputs(true, anchor, Material(0u, core), loadPlanes(row + 2u), loadPlanes(row + 2u + PLANES_ROWS), factors.w);
}

struct TexturePoint {
    uv: Uv,
    vertexAlpha: f32,
}

fn texturePointAt(texture: TexturePlanes, offset: vec2i) -> TexturePoint {
    let slopes = texture.planes;
    let here = slopes * vec3f(vec2f(offset), 1.0);
    let w = 1.0 / select(here.w, 1e-30, here.w == 0.0);
    let difference = here.xyz * w;
    let ddx = (slopes[0].xy - difference.xy * slopes[0].w) * (w * FOOTPRINT);
    let ddy = (slopes[1].xy - difference.xy * slopes[1].w) * (w * FOOTPRINT);
    let value = texture.origin + difference;
    return TexturePoint(Uv(value.xy, ddx, ddy), saturate(value.z));
}

fn letsLightThrough(inputs: FragmentInputs, offset: vec2i) -> bool {
    if (!hasFeature(inputs.material, FEATURE_TRANSMISSION)) {
        return false;
    }
    var transmission = inputs.material.core.shadowTransmission;
    if (hasTexture(inputs.material, ROLE_TRANSMISSION)) {
        transmission *= sampleSlots(inputs.transmission.slots, texturePointAt(inputs.transmission, offset).uv).r;
    }
    return transmission > SHADOW_CUTOFF;
}

fn coverageAt(inputs: FragmentInputs, offset: vec2i) -> f32 {
    let material = inputs.material;
    let point = texturePointAt(inputs.alpha, offset);
    let factor = material.core.baseColor.a * point.vertexAlpha;
    var footprint = MaskFootprint();
    var texelAlpha = 1.0;
    if (hasTexture(material, ROLE_BASE_COLOR)) {
        footprint = baseColorFootprint(material, point.uv);
        texelAlpha = sampleSlots(inputs.alpha.slots, footprint.uv).a;
    }
    if (hasFeature(material, FEATURE_MASKED)) {
        return maskCoverage(factor, texelAlpha, material.core.alphaCutoff, footprint.minification);
    }
    return f32(passesAlphaTest(factor * texelAlpha, inputs.cutoff));
}

// Alpha is read once a pixel, at its centre, as a fragment shader does it.
fn solidSamples(inputs: FragmentInputs, pixel: vec2i, depths: vec4f) -> vec4<bool> {
    if (letsLightThrough(inputs, pixel - inputs.anchor)) {
        return vec4(false);
    }
    return samplesCovered(coverageAt(inputs, pixel - inputs.anchor), pixel, 0.5 * (depths.x + depths.w));
}
