#pragma once

#include "scene/draw_state.h"

namespace bindery::render {

/// A light that shines, where it is now.
struct WorldLight {
    Light light;
    DVec3 position{0.0};
    DVec3 back{0.0, 0.0, 1.0};    ///< Opposite to where it points.
    double reach = 0.0;           ///< Of a local light: its range, or where it has faded out of sight.
    double angular_radius = 0.0;  ///< Of a sun.

    bool is_directional() const { return light.type == LightType::Directional; }
    float strength() const { return light.intensity * std::max({light.color.x, light.color.y, light.color.z}); }
};

/// The suns and then the visible lights, directional ones first. Throws ErrorCode::LimitExceeded if there are too many.
std::vector<WorldLight> gather_lights(const scene::DrawState& state, std::vector<WorldLight> suns, float exposure);

}  // namespace bindery::render
