#include <bindery/camera.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <numbers>

#include "base/text.h"

namespace bindery {
namespace {

DVec3 direction(const DVec3& vector, const char* name) {
    const double length = glm::length(vector);
    if (!std::isnormal(length)) {
        fail(ErrorCode::InvalidArgument, "{} is ({}, {}, {}); expected a direction", name, vector.x, vector.y,
             vector.z);
    }
    return vector / length;
}

/// The unit vector square to `up` that is nearest to +Z.
DVec3 front(const DVec3& up) {
    const DVec3 level = DVec3(0, 0, 1) - up * up.z;
    return glm::length(level) > 1e-3 ? glm::normalize(level) : glm::normalize(glm::cross(DVec3(1, 0, 0), up));
}

/// Columns for the camera's right, up and back.
glm::dmat3 orientation(const DVec3& back, const DVec3& up) {
    const bool plan_view = glm::length(glm::cross(up, back)) < 1e-9;
    const DVec3 right = glm::normalize(glm::cross(plan_view ? front(up) * -glm::dot(up, back) : up, back));
    return {right, glm::cross(back, right), back};
}

void check_view(float aspect, const Lens& lens) {
    if (!std::isfinite(aspect) || aspect <= 0.0F) {
        fail(ErrorCode::InvalidArgument, "aspect is {}; expected a number above 0", aspect);
    }
    if (!lens.orthographic && !(lens.yfov > 0.0F && lens.yfov < std::numbers::pi)) {
        fail(ErrorCode::InvalidArgument, "yfov is {}; expected an angle between 0 and pi", lens.yfov);
    }
}

constexpr double margin = 1.06;

/// The nearest camera that looks at the box's centre and sees every corner, but no nearer than `least_radii` times the
/// distance to a corner.
Camera fitted(const glm::dmat3& axes, const Bounds& bounds, float aspect, const Lens& lens, double least_radii = 0.0) {
    check_view(aspect, lens);
    const bool has_size = !bounds.empty() && bounds.min != bounds.max;
    const DVec3 half = has_size ? bounds.size() * 0.5 : DVec3(1.0);
    const double radius = glm::length(half);

    double half_height = 0.0;
    double distance = radius * (lens.orthographic ? 2.0 : least_radii);
    for (unsigned corner = 0; corner < 8; ++corner) {
        const DVec3 sign((corner & 1U) != 0 ? 1 : -1, (corner & 2U) != 0 ? 1 : -1, (corner & 4U) != 0 ? 1 : -1);
        const DVec3 seen = (half * sign) * axes;
        // A line that is seen end on still needs a view of some size.
        const double needed = margin * std::max({std::abs(seen.y), std::abs(seen.x) / aspect, 1e-5 * radius});
        half_height = std::max(half_height, needed);
        if (!lens.orthographic) {
            distance = std::max(distance, seen.z + needed / std::tan(0.5 * lens.yfov));
        }
    }
    Camera camera{(bounds.empty() ? DVec3(0.0) : bounds.center()) + axes[2] * distance, Quat(glm::quat_cast(axes)),
                  lens};
    if (lens.orthographic) {
        camera.lens.ymag = static_cast<float>(half_height);
    }
    return camera;
}

/// The axes of a camera that lies this far to the model's right, top and front.
glm::dmat3 axes_from(const DVec3& side, const DVec3& up) {
    const DVec3 vertical = direction(up, "up");
    const DVec3 ahead = front(vertical);
    return orientation(glm::normalize(side.z * ahead + side.x * glm::cross(vertical, ahead) + side.y * vertical),
                       vertical);
}

}  // namespace

Camera Camera::look_at(const DVec3& eye, const DVec3& target, const DVec3& up, const Lens& lens) {
    const DVec3 back = direction(eye - target, "the way from the target to the eye");
    return {eye, Quat(glm::quat_cast(orientation(back, direction(up, "up")))), lens};
}

Camera Camera::framing(const Bounds& bounds, float aspect, const Lens& lens, const DVec3& up) {
    return fitted(axes_from({0.45, 0.35, 1.0}, up), bounds, aspect, lens, margin);
}

Camera Camera::view(NamedView view, const Bounds& bounds, float aspect, const Lens& lens, const DVec3& up) {
    const auto sides =
        std::to_array<DVec3>({{0, 0, 1}, {0, 0, -1}, {-1, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {1, 1, 1}});
    const auto index = static_cast<size_t>(view);
    if (index >= sides.size()) {
        fail(ErrorCode::InvalidArgument, "the view is {}; expected a NamedView", index);
    }
    return fitted(axes_from(sides[index], up), bounds, aspect, lens);
}

Camera Camera::zoomed_to(const Bounds& bounds, float aspect) const {
    if (!std::isnormal(glm::length(rotation))) {
        fail(ErrorCode::InvalidArgument, "the camera's rotation must be finite, and not zero");
    }
    Camera camera = fitted(glm::mat3_cast(glm::normalize(glm::dquat(rotation))), bounds, aspect, lens);
    camera.rotation = rotation;
    return camera;
}

}  // namespace bindery
