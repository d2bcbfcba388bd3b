// Cameras as OpenCV describes them.

#include <bindery/camera.h>

#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "base/text.h"

namespace bindery {
namespace {

/// OpenCV's camera has Y and Z the other way round.
glm::dmat3 with_y_and_z_flipped(const glm::dmat3& axes) {
    return {axes[0], -axes[1], -axes[2]};
}

}  // namespace

Lens Lens::from_intrinsics(const Intrinsics& intrinsics) {
    const auto& [fx, fy, cx, cy, size, distortion] = intrinsics;
    if (!(fx > 0 && fy > 0 && std::isfinite(fx + fy + cx + cy)) || size.pixels() == 0) {
        fail(ErrorCode::InvalidArgument,
             "found fx {}, fy {}, cx {} and cy {} for {}x{} pixels; expected finite numbers, with the focal lengths "
             "and the size above 0",
             fx, fy, cx, cy, size.width, size.height);
    }
    const double height = size.height;
    return {.yfov = static_cast<float>(2 * std::atan(0.5 * height / fy)),
            .aspect = static_cast<float>(size.width / height),
            .shift = {(0.5 * (size.width - 1) - cx) * (fy / fx) / height, (cy - 0.5 * (height - 1)) / height},
            .pixel_aspect = static_cast<float>(fy / fx),
            .distortion = distortion};
}

Intrinsics Lens::intrinsics(Size size) const {
    const double height = size.height;
    const double fy = 0.5 * height / (orthographic ? std::abs(ymag) : std::tan(0.5 * yfov));
    const glm::dvec2 moved = orthographic ? glm::dvec2(0.0) : glm::dvec2(shift) * height;
    return {.fx = fy / pixel_aspect,
            .fy = fy,
            .cx = 0.5 * (size.width - 1.0) - moved.x / pixel_aspect,
            .cy = 0.5 * (height - 1) + moved.y,
            .size = size,
            .distortion = is_distorted() ? distortion : Distortion{}};
}

Camera Camera::from_intrinsics(const Intrinsics& intrinsics, const DMat4& extrinsics) {
    const glm::dmat3 to_world = glm::transpose(glm::dmat3(extrinsics));
    const glm::dmat3 error = to_world * glm::dmat3(extrinsics) - glm::dmat3(1.0);
    const DVec3 translation(extrinsics[3]);
    if (!(glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) < 0.01) ||
        glm::determinant(to_world) < 0 || !std::isfinite(glm::length(translation)) ||
        glm::transpose(extrinsics)[3] != glm::dvec4(0, 0, 0, 1)) {
        fail(ErrorCode::InvalidArgument,
             "expected extrinsics with a rotation, a translation in the last column, and no scale or mirroring");
    }
    return {-(to_world * translation), Quat(glm::normalize(glm::quat_cast(with_y_and_z_flipped(to_world)))),
            Lens::from_intrinsics(intrinsics)};
}

DMat4 Camera::extrinsics() const {
    const glm::dmat3 from_world =
        glm::transpose(with_y_and_z_flipped(glm::mat3_cast(glm::normalize(glm::dquat(rotation)))));
    DMat4 matrix(from_world);
    matrix[3] = glm::dvec4(-(from_world * position), 1.0);
    return matrix;
}

}  // namespace bindery
