#pragma once

#include <bindery/scene.h>

#include <functional>

namespace bindery::scenes {

/// What a surface is like at one point.
struct Texel {
    Vec3 color{1.0F};  ///< Linear.
    float roughness = 0.5F;
    float metallic = 0.0F;
    float height = 0.0F;     ///< In texel widths.
    float occlusion = 1.0F;  ///< The share of the surrounding light that arrives.
};

using Pattern = std::function<Texel(Vec2 uv)>;

/// Samples the pattern into colour, roughness and, if it has relief, normal textures, and adds them to `base`.
MaterialId paint(Scene& scene, glm::uvec2 size, const Pattern& pattern, Material base = {});

}  // namespace bindery::scenes
