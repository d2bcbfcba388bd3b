// Where the navigator's orbit starts, and its limits.

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "viewer/navigator.h"

namespace bindery::app {

glm::dvec2 Navigator::angles() const {
    const DVec3 right = projection_.camera.to_world({1, 0, 0});
    return {std::atan2(-glm::dot(right, front_), glm::dot(right, glm::cross(up_, front_))),
            std::asin(std::clamp(glm::dot(projection_.camera.to_world({0, 0, 1}), up_), -1.0, 1.0))};
}

double Navigator::distance() const {
    const Lens& lens = projection_.camera.lens;
    return lens.orthographic ? std::abs(lens.ymag) / std::tan(0.5 * lens.yfov) : distance_;
}

void Navigator::set_orbit_options(const OrbitOptions& options) {
    orbit_ = options;
    reframe();
}

void Navigator::orbit(Vec2 angles) {
    set_free();
    turn_about_pivot(angles);
    limit_angles();
}

void Navigator::spin(double angle) {
    spun_ = std::remainder(spun_ + angle, 2 * std::numbers::pi);
    projection_.camera.lens.znear.reset();
    projection_.camera.lens.zfar.reset();
    turn_about_pivot({-angle, 0});
    limit_angles();
}

void Navigator::turn_about_pivot(Vec2 angles) {
    const DVec3 center = pivot();
    turn(angles);
    projection_.camera.position = center - projection_.camera.to_world(to_pivot());
}

void Navigator::limit_angles() {
    const glm::dvec2 now = angles();
    const double half_range = 0.5 * (orbit_.azimuths.y - orbit_.azimuths.x);
    const double azimuth = std::remainder(now.x - orbit_.azimuths.x - half_range, 2 * std::numbers::pi);
    const Vec2 excess(azimuth - std::clamp(azimuth, -half_range, half_range),
                      std::clamp(now.y, orbit_.elevations.x, orbit_.elevations.y) - now.y);
    if (excess != Vec2(0.0F)) {
        turn_about_pivot(excess);
    }
}

double Navigator::length_of(const OrbitOptions::Distance& distance) const {
    return distance.value * (distance.is_relative ? framed_distance_ : 1.0);
}

double Navigator::allowed_distance(double wanted) const {
    return std::max(std::min(wanted, length_of(orbit_.farthest)), length_of(orbit_.nearest));
}

void Navigator::set_distance(double wanted) {
    const DVec3 center = pivot();
    Camera& camera = projection_.camera;
    if (camera.lens.orthographic) {
        camera.lens.ymag *= static_cast<float>(wanted / distance());
    } else {
        distance_ = wanted;
    }
    camera.position = center - camera.to_world(to_pivot());
}

void Navigator::start_orbit(const Subject& subject) {
    if (const Bounds bounds = orbit_.target || orbit_.fits_every_azimuth ? subject.bounds() : Bounds();
        !bounds.empty()) {
        const DVec3 target = orbit_.target.value_or(bounds.center());
        Camera& camera = projection_.camera;
        const int sides = orbit_.fits_every_azimuth ? 12 : 1;
        distance_ = 0.0;
        for (int side = 0; side < sides; ++side) {
            Camera turned = camera;
            turned.rotation = Quat(glm::angleAxis(2 * std::numbers::pi * side / sides, up_)) * camera.rotation;
            turned = turned.aimed_at(target, subject, projection_.aspect(), framing_.fill);
            distance_ = std::max(distance_, glm::distance(turned.position, target));
            camera.lens.ymag = std::max(camera.lens.ymag, turned.lens.ymag);
        }
        pivot_offset_ = glm::dvec2(0.0);
        camera.position = target + camera.to_world({0, 0, distance_});
    }
    framed_distance_ = distance();
    if (const double wanted = allowed_distance(length_of(orbit_.start)); wanted != framed_distance_) {
        set_distance(wanted);
    }
    limit_angles();
}

}  // namespace bindery::app
