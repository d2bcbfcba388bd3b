// The environment's light that each texel of the floor loses, in four layers. The higher a caster, the more blurred its
// layer is, which joins the shadows of neighbouring directions and keeps those of contact sharp.

struct GroundLayers {
    // The light of all directions.
    whole: f32,
    // Row by row; and then the same again, blurred along the rows.
    lost: array<vec4f>,
}

// Standard deviations, in texels. Each is three times the last.
const LAYER_BLURS = vec4f(0.7, 2.1, 6.3, 18.9);
