#pragma once

#include <bindery/gpu/pipeline.h>

#include <algorithm>

#include "wgsl.h"

namespace bindery::render {

/// What a set of materials uses between them. A pipeline that shades only those is compiled without the rest.
struct MaterialNeeds {
    uint32_t features = 0;
    uint32_t roles = 0;
    uint32_t uv_sets = 0;

    MaterialNeeds operator|(const MaterialNeeds& other) const {
        return {features | other.features, roles | other.roles, std::max(uv_sets, other.uv_sets)};
    }
    bool operator==(const MaterialNeeds&) const = default;
};

/// Which punctual lights, suns included, shading must handle.
struct LightNeeds {
    bool any = false;
    bool local = false;
    bool shadow_maps = false;
    bool shadow_rays = false;

    bool operator==(const LightNeeds&) const = default;
};

/// Which pipelines a scene needs. It is known before anything is uploaded, so they can be compiled meanwhile.
struct SceneProfile {
    uint32_t traits = 0;     ///< All that any cluster has.
    bool has_plain = false;  ///< Whether there are opaque or masked materials without layers, and with them.
    bool has_layered = false;
    bool has_lit = false;     ///< Whether any material is not unlit.
    bool has_decals = false;  ///< Now or earlier, so that erasing the last one compiles nothing.
    bool has_particles = false;
    /// These three hold now or did earlier, as `has_decals` does.
    bool has_lights = false;
    bool has_local_lights = false;
    bool has_shadow_maps = false;
    bool has_shadow_rays = false;
    bool has_penumbras = false;
    bool has_holes = false;  ///< Whether a surface is masked, or blended and perhaps invisible in places.
    /// For the hardware rasteriser: whether there are flat or double-sided faces, which may be flush or back to back.
    bool may_be_coplanar = false;
    bool has_section = false;
    bool has_caps = false;
    bool has_ambient_occlusion = false;
    uint32_t styles = 0;  ///< DrawState::styles.
    MaterialNeeds plain;
    MaterialNeeds layered;
    MaterialNeeds blended;
    MaterialNeeds alpha;                 ///< To find the alpha of masked and blended materials.
    MaterialNeeds transmissive_casters;  ///< To find where transmissive materials cast a shadow. Empty if none can.

    bool has(uint32_t any_traits) const { return (traits & any_traits) != 0; }
    bool has_ghosts() const { return (styles & wgsl::instance_ghosted) != 0; }
    /// As `has`, but ghosts count as blended.
    bool draws(uint32_t any_traits) const {
        return has(any_traits) || (has_ghosts() && (any_traits & wgsl::trait_blended) != 0);
    }
    /// To shade blended surfaces. A ghost may have any material.
    MaterialNeeds translucent() const { return has_ghosts() ? blended | plain | layered : blended; }
    bool blends_unlit() const { return (translucent().features & wgsl::feature_unlit) != 0; }
    /// Whether a line or point may lie in a face.
    bool mixes_lines_and_faces() const { return has(wgsl::trait_face) && has(wgsl::trait_line_or_point); }
    bool paints_through_holes() const { return has_decals && has_holes; }
    bool lists_fragments() const { return draws(wgsl::trait_blended) || has_particles; }
    bool operator==(const SceneProfile&) const = default;
};

/// The overrides of shaders/scene/options.wgsl.
struct ShaderOptions {
    uint32_t samples = 1;
    bool lines_or_points = false;
    MaterialNeeds needs;
    bool blends = false;
    bool discards = false;
    bool sectioned = false;
    bool winds = false;
    bool painted = false;
    bool paints_through_holes = false;
    bool shadow_rays = false;
    bool penumbras = false;

    /// Adds what a pipeline that shades this scene needs for decals and shadows.
    ShaderOptions with_rays_of(const SceneProfile& profile) const {
        ShaderOptions options = *this;
        options.painted = profile.has_decals;
        options.paints_through_holes = profile.paints_through_holes();
        options.shadow_rays = profile.has_shadow_rays;
        options.penumbras = profile.has_penumbras;
        return options;
    }

    /// For the pipelines that call `shadeSurface`.
    std::vector<gpu::Constant> shading_constants(const SceneProfile& profile) const {
        std::vector<gpu::Constant> all = with_rays_of(profile).constants();
        all.emplace_back("LIGHTS", profile.has_lights);
        all.emplace_back("LOCAL_LIGHTS", profile.has_local_lights);
        all.emplace_back("SHADOW_MAPS", profile.has_shadow_maps);
        return all;
    }

    std::vector<gpu::Constant> constants() const {
        return {{"SAMPLES", samples},
                {"LINES_OR_POINTS", lines_or_points},
                {"UV_SETS", needs.uv_sets},
                {"FEATURES", needs.features},
                {"LAYERED", (needs.features & wgsl::layered_features) != 0},
                {"ROLES", needs.roles},
                {"BLENDS", blends},
                {"DISCARDS", discards},
                {"PAINTED", painted},
                {"SECTIONED", sectioned},
                {"WINDS", winds},
                {"PAINTS_THROUGH_HOLES", paints_through_holes},
                {"SHADOW_RAYS", shadow_rays},
                {"PENUMBRAS", penumbras}};
    }
};

}  // namespace bindery::render
