#include "scenes/daylight.h"

#include <cmath>
#include <glm/geometric.hpp>

#include "scenes/shapes.h"

namespace bindery::scenes {
namespace {

constexpr float shade_reach = 0.9F;
constexpr float spot_reach = 5.0F;

float gap_between(const Box& a, const Box& b) {
    return glm::length(glm::max(glm::max(a.low - b.high, b.low - a.high), 0.0F));
}

/// From 1 at no distance to 0 at `reach`, steeply at first.
float nearness(float distance, float reach) {
    const float rest = std::max(1.0F - distance / reach, 0.0F);
    return rest * rest * rest;
}

}  // namespace

float Daylight::at(const Vec3& point, const Vec3& normal) const {
    const float sky = (0.33F + 0.04F * normal.y - 0.025F * normal.x) * openness(point, normal);
    return sky + 0.62F * sunshine(point, normal) + lamplight(point, normal);
}

Daylight Daylight::around(const Box& region) const {
    Daylight local = *this;
    std::erase_if(local.furniture,
                  [&](const Box& box) { return box == region || gap_between(box, region) > shade_reach; });
    std::erase_if(local.spots,
                  [&](const Spot& spot) { return gap_between({spot.position, spot.position}, region) > spot_reach; });
    return local;
}

float Daylight::openness(const Vec3& point, const Vec3& normal) const {
    float open = 1.0F;
    for (int axis = 0; axis < 3; ++axis) {
        const float distance = std::min(point[axis] - hall.low[axis], hall.high[axis] - point[axis]);
        const float shade = 0.2F * nearness(distance, 3.5F) + 0.22F * nearness(distance, 0.6F);
        open *= 1.0F - shade * (1.0F - std::abs(normal[axis]));
    }
    for (const Box& box : furniture) {
        // A thing hides more of the sky the further it stands out from the surface.
        const float height =
            glm::dot(glm::mix(box.low, box.high, glm::greaterThan(normal, Vec3(0.0F))) - point, normal);
        const float reach = std::min(2.5F * height, shade_reach);
        if (reach > 0.01F) {
            open *= 1.0F - 0.55F * nearness(gap_between(box, {point, point}), reach);
        }
    }
    return open;
}

float Daylight::sunshine(const Vec3& point, const Vec3& normal) const {
    constexpr Vec3 to_sun(0.775F, 0.545F, 0.32F);
    const float facing = glm::dot(normal, to_sun);
    const float distance = (hall.high.y - point.y) / to_sun.y;
    const Vec2 through = Vec2(point.x, point.z) + Vec2(to_sun.x, to_sun.z) * distance;
    const Vec2 inside = skylight - glm::abs(through);
    // Beams lie between the glazing bars, where these rules do not hold.
    if (facing <= 0.0F || distance < 1.0F || std::min(inside.x, inside.y) < 0.0F) {
        return 0.0F;
    }
    const Vec2 from_bar = (0.5F - glm::abs(glm::fract(inside / pane) - 0.5F)) * pane;
    const Vec2 lit = glm::smoothstep(Vec2(0.02F), Vec2(0.2F, 0.13F), from_bar);
    return facing * lit.x * lit.y;
}

float Daylight::lamplight(const Vec3& point, const Vec3& normal) const {
    float light = 0.0F;
    for (const Spot& spot : spots) {
        const Vec3 away = point - spot.position;
        const float along = glm::dot(away, spot.direction);
        const float squared = glm::dot(away, away);
        if (along > 0.0F && along * along > 0.7F * squared && squared < spot_reach * spot_reach) {
            const float distance = std::sqrt(squared);
            const float cone = glm::smoothstep(0.84F, 0.96F, along / distance);
            const float facing = std::max(-glm::dot(away, normal) / distance, 0.0F);
            light += 1.5F * cone * facing * (1.0F - glm::smoothstep(2.5F, spot_reach, distance)) / (squared + 1.0F);
        }
    }
    return light;
}

HdrImage Daylight::surroundings() {
    HdrImage image{128, 64};
    for (uint32_t row = 0; row < image.height; ++row) {
        const float from_top = pi * (static_cast<float>(row) + 0.5F) / static_cast<float>(image.height);
        for (uint32_t column = 0; column < image.width; ++column) {
            const float around = 2 * pi * (static_cast<float>(column) + 0.5F) / static_cast<float>(image.width);
            const Vec3 way(std::sin(from_top) * std::cos(around), std::cos(from_top),
                           std::sin(from_top) * std::sin(around));
            const float floor = glm::smoothstep(0.05F, 0.3F, -way.y);
            const float sky = glm::smoothstep(0.0F, 0.15F, way.y - std::max(1.6F * std::abs(way.x), 0.55F));
            // Light and dark bays give metal something to reflect, and even out on anything rough.
            const float bays = 1.0F + 0.7F * glm::clamp(3.0F * std::cos(6.0F * around), -1.0F, 1.0F) *
                                          (1.0F - glm::smoothstep(0.3F, 0.55F, way.y));
            const Vec3 room = glm::mix(Vec3(2.55F, 2.47F, 2.38F) * bays, Vec3(2.15F, 1.95F, 1.72F), floor);
            const Vec3 light = glm::mix(room, Vec3(3.6F, 3.9F, 4.4F), sky);
            image.pixels.insert(image.pixels.end(), {light.r, light.g, light.b});
        }
    }
    return image;
}

}  // namespace bindery::scenes
