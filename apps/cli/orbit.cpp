#include "orbit.h"

#include <glm/gtc/quaternion.hpp>
#include <numbers>
#include <random>

namespace bindery::cli {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

/// It is as far from every side, and holds the same sphere, so that the model keeps its scale from view to view.
Camera view_from(const Shot& shot, const DVec3& direction) {
    Lens lens = shot.camera.lens;
    double radius = glm::distance(shot.camera.position, shot.target);
    if (shot.is_framed || radius == 0) {
        const Bounds& box = shot.bounds;
        const double reach = box.empty() ? 0.0 : glm::length(glm::max(box.max - shot.target, shot.target - box.min));
        const double narrowing = std::min(1.0, static_cast<double>(shot.size.width) / shot.size.height);
        radius = (reach > 0 ? reach : 1.0) / std::sin(std::atan(narrowing * std::tan(0.5 * lens.yfov)));
        lens.ymag =
            shot.is_framed && lens.orthographic && reach > 0 ? static_cast<float>(reach / narrowing) : lens.ymag;
    }
    return Camera::look_at(shot.target + direction * radius, shot.target, shot.up, lens);
}

/// A plan view has the model's front at its bottom.
DVec3 front_of(const DVec3& up) {
    return glm::normalize(glm::dquat(Camera::look_at(up, DVec3(0.0), up).rotation)) * DVec3(0, -1, 0);
}

}  // namespace

Camera ring_view(const Shot& shot, const OrbitOptions& options, uint32_t index, uint32_t count) {
    const DVec3 up = glm::normalize(shot.up);
    const double elevation = glm::radians(options.elevation);
    Camera camera =
        shot.is_framed ? view_from(shot, std::cos(elevation) * front_of(up) + std::sin(elevation) * up) : shot.camera;
    const glm::dquat turn = glm::angleAxis(full_turn * index / count, up);
    camera.position = shot.target + turn * (camera.position - shot.target);
    camera.rotation = Quat(turn * glm::dquat(camera.rotation));
    return camera;
}

std::vector<Camera> sphere_views(const Shot& shot, uint64_t seed, uint32_t count) {
    // The standard fixes this engine's numbers, but not those of its distributions.
    std::mt19937_64 engine(seed);
    const auto fraction = [&] { return std::ldexp(static_cast<double>(engine() >> 11U), -53); };
    std::vector<Camera> cameras;
    while (cameras.size() < count) {
        const double height = 2 * fraction() - 1;
        const double angle = full_turn * fraction();
        const double across = std::sqrt(1 - height * height);
        cameras.push_back(view_from(shot, {across * std::sin(angle), height, across * std::cos(angle)}));
    }
    return cameras;
}

}  // namespace bindery::cli
