#include "graffiti/walker.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "common/view.h"

namespace bindery::app {
namespace {

// In metres and seconds.
constexpr double eye_height = 1.7;
constexpr double body_radius = 0.3;  ///< The radius of the balls that the body is made of.
constexpr double highest_step = 0.3;
constexpr double walking_speed = 3.0;
constexpr double jumping_speed = 4.2;
constexpr double gravity = 14.0;
/// A runner must cover less than `body_radius` in one step, or might pass through a wall.
constexpr double max_time_step = 0.02;

bool is_building(const Bounds& bounds) {
    const DVec3 size = bounds.size();
    return std::min(size.x, size.z) > std::max(4.0, 0.7 * size.y);
}

}  // namespace

Walker::Walker(const Scene& scene, const std::optional<Camera>& start) : scene_(scene) {
    Bounds bounds = scene.bounds();
    if (bounds.empty() || bounds.min == bounds.max) {
        bounds.add(Bounds{DVec3(-1.0), DVec3(1.0)});
    }
    const DVec3 size = bounds.size();
    metre_ = is_building(bounds) ? 1.0 : std::max({size.x, size.y, size.z}) / 5.0;
    lowest_ = bounds.min.y;
    eye_ = {bounds.center().x, lowest_ + eye_height * metre_, bounds.center().z};
    DVec3 ahead(0, 0, -1);
    if (start) {
        eye_ = start->position;
        ahead = start->to_world(ahead);
    } else if (is_building(bounds)) {
        eye_.y = ground() + eye_height;
        ahead = size.x > size.z ? DVec3(1, 0, 0) : ahead;
    } else {
        eye_.z = bounds.max.z + 2.5 * metre_ + 0.6 * size.y;
        ahead = glm::normalize(bounds.center() - eye_);
    }
    place(eye_, ahead);
}

void Walker::place(const DVec3& eye, const DVec3& ahead) {
    eye_ = eye;
    yaw_ = pitch_ = rise_ = 0.0;
    turn(Vec2(std::atan2(ahead.x, -ahead.z), -std::asin(std::clamp(ahead.y, -1.0, 1.0))));
    if (!flies) {
        walk(0.0, {});
    }
}

Camera Walker::camera() const {
    return {eye_, Quat(glm::angleAxis(yaw_, DVec3(0, 1, 0)) * glm::angleAxis(pitch_, DVec3(1, 0, 0))), {.yfov = yfov}};
}

void Walker::turn(Vec2 angles) {
    constexpr double steepest = 1.55;
    yaw_ -= angles.x;
    pitch_ = std::clamp(pitch_ - angles.y, -steepest, steepest);
}

void Walker::advance(double seconds, const Intent& intent) {
    if (flies) {
        const DVec3 way = camera().to_world({intent.pace.x, 0, -intent.pace.y}) + DVec3(0, intent.jump ? 1 : 0, 0);
        eye_ += way * walking_speed * metre_ * seconds;
        rise_ = 0.0;
        grounded_ = false;
        return;
    }
    const bool idle = grounded_ && !intent.jump && intent.pace == glm::dvec2(0.0);
    const int strides = idle ? 0 : static_cast<int>(std::ceil(seconds / max_time_step));
    for (int stride = 0; stride < strides; ++stride) {
        walk(seconds / strides, intent);
    }
}

void Walker::walk(double seconds, const Intent& intent) {
    const DVec3 way = glm::angleAxis(yaw_, DVec3(0, 1, 0)) * DVec3(intent.pace.x, 0, -intent.pace.y);
    eye_ += way * walking_speed * metre_ * seconds;
    keep_clear();

    const bool jumps = grounded_ && intent.jump;
    rise_ = jumps ? jumping_speed : rise_ - gravity * seconds;
    if (rise_ > 0.0 && scene_.raycast({eye_, {0, 1, 0}, 0.2 * metre_})) {
        rise_ = 0.0;
    }
    const double standing = ground() + eye_height * metre_;
    eye_.y += rise_ * metre_ * seconds;
    // Feet stay on the ground going down a step.
    grounded_ = rise_ <= 0.0 && eye_.y <= standing + (grounded_ ? highest_step : 1e-4) * metre_;
    if (grounded_) {
        eye_.y = standing;
        rise_ = 0.0;
    }
}

void Walker::keep_clear() {
    const double radius = body_radius * metre_;
    for (const double height : {highest_step + body_radius, 1.1, eye_height - 0.1}) {
        // Leaving one wall of a corner may lead into the other.
        for (int attempt = 0; attempt < 3; ++attempt) {
            const DVec3 middle = eye_ + DVec3(0, height - eye_height, 0) * metre_;
            const std::optional<Hit> hit = scene_.nearest(middle, radius * 0.999);
            const DVec3 away = hit ? middle - hit->position : DVec3(0.0);
            const double level = std::hypot(away.x, away.z);
            if (level < 1e-3 * radius) {
                break;
            }
            eye_ += DVec3(away.x, 0, away.z) * (std::sqrt(radius * radius - away.y * away.y) / level - 1.0);
        }
    }
}

double Walker::ground() const {
    // From the knees, so that a table that someone leans over does not lift them.
    const DVec3 knees = eye_ + DVec3(0, highest_step + body_radius - eye_height, 0) * metre_;
    const std::optional<Hit> hit = scene_.raycast({knees, {0, -1, 0}});
    return hit ? hit->position.y : lowest_;
}

}  // namespace bindery::app
