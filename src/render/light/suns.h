#pragma once

#include <bindery/look.h>

#include <glm/mat3x3.hpp>

#include "render/light/world_light.h"

namespace bindery::render {

/// The axes of a model that has this way up: its right, its up and its front.
glm::dmat3 upright_axes(const DVec3& up);

/// The environment's axes in the world. The sky's +Z is towards its sun.
glm::dmat3 environment_axes(const Look& look);

/// The azimuth and the elevation of the sky's sun.
inline Vec2 sky_sun(const Look& look) {
    return look.sun.value_or(glm::radians(Vec2(-35, 40)));
}

/// The look's own sun or the sky's, and a panorama's.
std::vector<WorldLight> suns_of(const Look& look);

}  // namespace bindery::render
