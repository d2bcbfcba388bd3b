#include "render/light/suns.h"

#include <bindery/renderer.h>

#include <glm/gtc/quaternion.hpp>

#include "render/light/sky.h"
#include "scene/checks.h"

namespace bindery::render {
namespace {

// Of a sun that is added to another environment. It alone lights a white surface to 0.8.
constexpr float added_sun_lux = 2.5F;

glm::dmat3 turned_axes(const Look& look, double azimuth) {
    return upright_axes(look.up) * glm::mat3_cast(glm::angleAxis(look.environment_rotation + azimuth, DVec3(0, 1, 0)));
}

WorldLight sun_towards(const DVec3& direction, const Vec3& irradiance, double radius) {
    return {
        .light = {.type = LightType::Directional, .color = irradiance}, .back = direction, .angular_radius = radius};
}

}  // namespace

glm::dmat3 upright_axes(const DVec3& up) {
    const DVec3 unit = scene::unit_direction(up, "up");
    const DVec3 front = scene::front_for(unit);
    return {glm::cross(unit, front), unit, front};
}

glm::dmat3 environment_axes(const Look& look) {
    return turned_axes(look, look.environment.kind() == Environment::Kind::Sky ? sky_sun(look).x : 0.0);
}

std::vector<WorldLight> suns_of(const Look& look) {
    std::vector<WorldLight> suns;
    const bool is_sky = look.environment.kind() == Environment::Kind::Sky;
    if ((is_sky || look.sun) && look.sun_strength > 0) {
        const glm::dvec2 angles(sky_sun(look));
        suns.push_back(sun_towards(turned_axes(look, angles.x) * DVec3(0, std::sin(angles.y), std::cos(angles.y)),
                                   (is_sky ? sunlight(angles.y) : Vec3(added_sun_lux)) * look.sun_strength,
                                   0.5 * look.sun_size));
    }
    if (const std::optional<Environment::Sun>& own = look.environment.sun()) {
        suns.push_back(sun_towards(environment_axes(look) * DVec3(own->direction), own->irradiance, own->radius));
    }
    return suns;
}

}  // namespace bindery::render

namespace bindery {

Subject with_ground(const Subject& subject, const Look& look) {
    if (!look.ground.enabled) {
        return subject;
    }
    std::vector<DVec3> directions;
    for (const render::WorldLight& sun : render::suns_of(look)) {
        if (look.shadows && glm::dot(sun.back, look.up) > 0) {
            directions.push_back(sun.back);
        }
    }
    return subject.with_shadows(std::move(directions));
}

}  // namespace bindery
