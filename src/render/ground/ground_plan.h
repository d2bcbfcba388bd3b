#pragma once

#include "render/core/viewpoint.h"

namespace bindery::render {

inline bool has_grid(const Look& look) {
    return look.grid && look.trace.samples == 0;
}

/// Where the floor lies, and the part of it that the environment's shadow may fall on.
struct GroundPlan {
    /// Nothing if the scene shows nothing.
    static std::optional<GroundPlan> of(const Scene& scene, const Look& look);

    /// An oblique view from under the floor, each of whose pixels is a texel of the map. So the lowest caster of that
    /// texel's shadow is the nearest.
    Viewpoint view_towards(const DVec3& light) const;
    double texel_width() const { return 2 * half_map.x / map_size.width; }
    wgsl::Ground record(const Viewpoint& camera, const Look& look, bool has_lights) const;

    DVec3 center{0.0};
    glm::dmat3 axes{1.0};  ///< Right, up and front.
    glm::dvec2 half_footprint{0.0};
    double height = 0.0;  ///< Of the scene's top.
    double reach = 0.0;   ///< Of the shadow, beyond the footprint.
    glm::dvec2 half_map{0.0};
    Size map_size;
};

}  // namespace bindery::render
