#include "render/ground/ground_plan.h"

#include "render/light/suns.h"

namespace bindery::render {
namespace {

constexpr double ground_map_side = 384;
// Of the picture's shorter side.
constexpr double ground_border = 0.1;

}  // namespace

std::optional<GroundPlan> GroundPlan::of(const Scene& scene, const Look& look) {
    GroundPlan plan{.axes = upright_axes(look.up)};
    const glm::dmat3& axes = plan.axes;
    const std::vector<double> ends = Subject(scene, {.everything = true, .up = look.up})
                                         .support(std::array{axes[0], axes[1], axes[2], -axes[0], -axes[1], -axes[2]});
    const DVec3 high(ends[0], ends[1], ends[2]);
    const DVec3 low(-ends[3], -ends[4], -ends[5]);
    if (!std::isnormal(glm::distance(low, high))) {
        return {};
    }
    // It lies a little under its level, so that it does not cut into a flat underside.
    const double level = look.ground.level.value_or(low.y) - 2e-4 * glm::distance(low, high);
    plan.center = axes * DVec3(0.5 * (low.x + high.x), level, 0.5 * (low.z + high.z));
    plan.half_footprint = 0.5 * glm::dvec2(high.x - low.x, high.z - low.z);
    plan.height = std::max(high.y - level, 1e-4 * glm::distance(low, high));
    const double length = std::max({high.x - low.x, high.z - low.z, 1e-3 * plan.height});
    plan.reach = 0.6 * std::min(plan.height, 1.5 * length) + 0.06 * length;
    const double texel = (length + 2 * plan.reach) / ground_map_side;
    const glm::dvec2 texels = glm::ceil(2.0 * (plan.half_footprint + plan.reach) / texel - 1e-6);
    plan.half_map = 0.5 * texel * texels;
    plan.map_size = {static_cast<uint32_t>(texels.x), static_cast<uint32_t>(texels.y)};
    return plan;
}

Viewpoint GroundPlan::view_towards(const DVec3& light) const {
    const auto sheared = [&](const DVec3& axis) {
        return axis - axes[1] * (glm::dot(light, axis) / glm::dot(light, axes[1]));
    };
    return {.origin = center,
            .axes = {sheared(axes[0]), sheared(axes[2]), -axes[1]},
            .offset = half_map,
            .far = 1.01 * height,
            .size = map_size,
            .culls_back_faces = false};
}

wgsl::Ground GroundPlan::record(const Viewpoint& camera, const Look& look, bool has_lights) const {
    const auto measure = [&](const DVec3& axis) { return Vec4(axis, glm::dot(camera.origin - center, axis)); };
    // The edge of a picture that shows the sky is no edge of a page.
    const double border = look.background == Background::Sky ? 0.0 : ground_border;
    // From 5 to 50 cells lie across the scene.
    const double cell =
        std::pow(10.0, std::floor(std::log10(0.4 * std::max({half_footprint.x, half_footprint.y, reach}))));
    const glm::dvec2 origin(-glm::dot(center, axes[0]), -glm::dot(center, axes[2]));
    return {.plane = measure(axes[1]),
            .right = measure(axes[0]),
            .front = measure(axes[2]),
            .half_footprint = Vec2(half_footprint),
            .half_map = Vec2(half_map),
            .reach = static_cast<float>(reach),
            .light_reach = static_cast<float>(has_lights ? reach + 24 * height : reach),
            .strength = look.ground.strength,
            .border = static_cast<float>(border * std::min(camera.size.width, camera.size.height)),
            .origin = Vec2(origin),
            .grid_crossing = Vec2(origin - 10 * cell * glm::round(origin / (10 * cell))),
            .grid_cell = has_grid(look) ? static_cast<float>(cell) : 0.0F};
}

}  // namespace bindery::render
