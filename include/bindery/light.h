#pragma once

#include <bindery/math.h>

#include <numbers>

namespace bindery {

enum class LightType : uint8_t { Directional, Point, Spot };

/// KHR_lights_punctual. It sits at its node and shines along the node's -Z.
struct Light {
    LightType type = LightType::Point;
    Vec3 color{1.0F};
    float intensity = 1.0F;  ///< Lux for a directional light, otherwise candela.
    float range = std::numeric_limits<float>::infinity();
    float inner_cone_angle = 0.0F;
    float outer_cone_angle = std::numbers::pi_v<float> / 4;

    bool operator==(const Light&) const = default;
};

}  // namespace bindery
