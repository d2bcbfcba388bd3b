#include "render/light/world_light.h"

#include "base/text.h"

namespace bindery::render {
namespace {

// Their grid then takes 64 MB, which any device can bind.
constexpr size_t max_lights = 32768;
// All lights together may lose this much exposed irradiance by being cut off: under half a step of 8-bit sRGB on black.
constexpr double unseen_irradiance = 4e-4;

}  // namespace

std::vector<WorldLight> gather_lights(const scene::DrawState& state, std::vector<WorldLight> suns, float exposure) {
    std::vector<WorldLight> lights = std::move(suns);
    for (const scene::PlacedLight& placed : state.lights.items()) {
        const scene::Instance& instance = state.instances[placed.instance];
        const auto column = [&](int i) { return DVec3(instance.rows[0][i], instance.rows[1][i], instance.rows[2][i]); };
        WorldLight light{.light = placed.light, .position = column(3) + DVec3(instance.translation_rest)};
        if (const double length = glm::length(column(2)); length > 0) {
            light.back = column(2) / length;
        }
        if (instance.is_lit() && light.strength() > 0) {
            lights.push_back(light);
        }
    }
    if (lights.size() > max_lights) {
        fail(ErrorCode::LimitExceeded, "the scene has {} lights that shine; expected at most {}", lights.size(),
             max_lights);
    }
    for (WorldLight& light : lights) {
        const double share = unseen_irradiance / static_cast<double>(lights.size());
        light.reach =
            std::min({double{light.light.range}, std::sqrt(double{light.strength()} * exposure / share), 1e18});
    }
    std::ranges::stable_partition(lights, &WorldLight::is_directional);
    return lights;
}

}  // namespace bindery::render
