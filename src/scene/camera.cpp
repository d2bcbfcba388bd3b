#include <bindery/camera.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <numbers>

#include "base/text.h"
#include "scene/checks.h"

namespace bindery {
namespace {

/// Columns for the camera's right, up and back.
glm::dmat3 orientation(const DVec3& back, const DVec3& up) {
    const bool plan_view = glm::length(glm::cross(up, back)) < 1e-9;
    const DVec3 right = glm::normalize(glm::cross(plan_view ? scene::front_for(up) * -glm::dot(up, back) : up, back));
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

glm::dmat3 axes_of(const Quat& rotation) {
    if (!std::isnormal(glm::length(rotation))) {
        fail(ErrorCode::InvalidArgument, "the camera's rotation must be finite, and not zero");
    }
    return glm::mat3_cast(glm::normalize(glm::dquat(rotation)));
}

/// Snaps to a multiple of 45 degrees. A float cannot hold a right angle, and its error would slant the walls of a plan.
double exact_angle(float angle) {
    const double eighths = std::round(angle / (std::numbers::pi / 4)) * (std::numbers::pi / 4);
    return std::abs(angle - eighths) < 1e-6 ? eighths : angle;
}

/// At the origin, turned to look at a subject from these angles.
Camera turned_to(const Subject& subject, double azimuth, double elevation, const Lens& lens) {
    if (!std::isfinite(azimuth) || !std::isfinite(elevation)) {
        fail(ErrorCode::InvalidArgument, "the azimuth is {} and the elevation {}; expected angles", azimuth, elevation);
    }
    const DVec3 right = glm::cross(subject.up(), subject.front());
    const glm::dquat turn = glm::angleAxis(azimuth, subject.up()) * glm::angleAxis(-elevation, right);
    return {DVec3(0.0), Quat(turn * glm::quat_cast(glm::dmat3(right, subject.up(), subject.front()))), lens};
}

/// The azimuth and the elevation. From the front a long subject would be seen end on, and from low down a flat one
/// would be a thin strip.
glm::dvec2 usual_angles(const Subject& subject) {
    const DVec3 right = glm::cross(subject.up(), subject.front());
    const std::vector<double> ends =
        subject.support(std::array{right, -right, subject.up(), -subject.up(), subject.front(), -subject.front()});
    const DVec3 size(ends[0] + ends[1], ends[2] + ends[3], ends[4] + ends[5]);
    const auto share = [](double value, double from, double to) {
        return std::isnan(value) ? 0.0 : std::clamp((value - from) / (to - from), 0.0, 1.0);
    };
    return glm::radians(glm::dvec2(glm::mix(24.0, 50.0, share(size.z / size.x, 1.25, 2.25)),
                                   glm::mix(18.0, 35.0, share(size.y / std::min(size.x, size.z), 0.5, 0.1))));
}

/// How far the picture's centre lies from the camera's axis, at a depth of 1.
glm::dvec2 shift_of(const Lens& lens) {
    return lens.orthographic ? glm::dvec2(0.0) : glm::dvec2(lens.shift) * (2 * std::tan(0.5 * lens.yfov));
}

/// A subject's support function along the sides of some frusta around a camera's axis.
class Outline {
public:
    /// The frusta go in `steps` from a parallel one to the one that the subject is to fill.
    Outline(const Subject& subject, const Camera& camera, float aspect, float fill, size_t steps)
        : axes_(axes_of(camera.rotation)), steps_(camera.lens.orthographic ? 0 : steps) {
        check_view(aspect, camera.lens);
        if (!(fill > 0.0F && fill <= 100.0F)) {
            fail(ErrorCode::InvalidArgument, "fill is {}; expected a number above 0, and at most 100", fill);
        }
        const glm::dvec2 shift = shift_of(camera.lens);
        axes_[0] += axes_[2] * shift.x;
        axes_[1] += axes_[2] * shift.y;
        to_world_ = shift == glm::dvec2(0.0) ? axes_ : glm::inverse(glm::transpose(axes_));
        shape_ = static_cast<double>(fill) * glm::dvec2(aspect * camera.lens.pixel_aspect, 1.0);
        slopes_ = shape_ * std::tan(0.5 * camera.lens.yfov);
        std::vector<DVec3> directions{axes_[2], -axes_[2]};
        for (size_t step = 0; step <= steps_; ++step) {
            for (int axis = 0; axis < 2; ++axis) {
                const DVec3 lean = axes_[2] * slope(axis, step);
                directions.insert(directions.end(), {lean + axes_[axis], lean - axes_[axis]});
            }
        }
        heights_ = subject.framed_support(directions);
        // Nothing, or a single point, still needs a view of some size.
        if (const bool is_empty = !std::isfinite(heights_[0]); is_empty || size() == DVec3(0.0)) {
            const DVec3 point = is_empty ? DVec3(0.0) : center();
            heights_ = Subject(Bounds{point - 1.0, point + 1.0}).support(directions);
        }
    }

    DVec3 center() const {
        return to_world_ *
               (0.5 * DVec3(side(0, 0, 1) - side(0, 0, -1), side(1, 0, 1) - side(1, 0, -1), heights_[0] - heights_[1]));
    }
    double radius() const { return 0.5 * glm::length(size()); }
    const DVec3& back() const { return to_world_[2]; }

    /// Half the height of the smallest orthographic view through `target` that contains the subject.
    double ymag(const DVec3& target) const {
        double needed = 1e-5 * radius();  // A line that is seen end on has no width.
        for (const auto& [axis, sign] : all_sides) {
            needed = std::max(needed, (side(axis, 0, sign) - sign * glm::dot(target, axes_[axis])) / shape_[axis]);
        }
        return needed;
    }

    /// The least distance from `target` at which a perspective camera sees all of the subject.
    double distance(const DVec3& target) const {
        double back_end = clear_of_front();
        for (const auto& [axis, sign] : all_sides) {
            back_end =
                std::max(back_end, (side(axis, steps_, sign) - sign * glm::dot(target, axes_[axis])) / slopes_[axis]);
        }
        return back_end - glm::dot(target, axes_[2]);
    }

    /// The nearest position from which a perspective camera sees all of it, with equal margins on opposite sides.
    DVec3 nearest_eye() const {
        double back_end = clear_of_front();
        for (int axis = 0; axis < 2; ++axis) {
            back_end = std::max(back_end, width(axis, steps_) / (2 * slopes_[axis]));
        }
        return to_world_ * DVec3(middle(0, back_end), middle(1, back_end), back_end);
    }

private:
    static constexpr auto all_sides = std::to_array<std::pair<int, int>>({{0, 1}, {0, -1}, {1, 1}, {1, -1}});

    double slope(int axis, size_t step) const {
        return step == 0 ? 0.0 : slopes_[axis] * static_cast<double>(step) / static_cast<double>(steps_);
    }
    double side(int axis, size_t step, int sign) const {
        return heights_[2 + 4 * step + size_t{2} * axis + (sign > 0 ? 0 : 1)];
    }
    double width(int axis, size_t step) const { return side(axis, step, 1) + side(axis, step, -1); }
    DVec3 size() const { return glm::max(DVec3(width(0, 0), width(1, 0), heights_[0] + heights_[1]), 0.0); }
    double clear_of_front() const { return heights_[0] + 1e-4 * radius(); }

    /// Where the narrowest frustum from this far back touches both sides. A support function is convex, so
    /// interpolating it never cuts the subject.
    double middle(int axis, double back_end) const {
        const auto excess = [&](size_t step) { return width(axis, step) - 2 * slope(axis, step) * back_end; };
        const auto offset = [&](size_t step) { return 0.5 * (side(axis, step, 1) - side(axis, step, -1)); };
        size_t step = 1;
        while (step < steps_ && excess(step) > 0) {
            ++step;
        }
        const double drop = excess(step - 1) - excess(step);
        return glm::mix(offset(step - 1), offset(step), drop > 0 ? std::clamp(excess(step - 1) / drop, 0.0, 1.0) : 1.0);
    }

    /// A point's coordinates are its dot products with these. Under a shifted lens they are sheared.
    glm::dmat3 axes_;
    glm::dmat3 to_world_;
    size_t steps_;
    glm::dvec2 shape_;   ///< Half the width and height to be filled, in half heights of the picture.
    glm::dvec2 slopes_;  ///< The same as tangents.
    std::vector<double> heights_;
};

Camera parallel_view(Camera camera, const Outline& outline, const DVec3& target, const Subject& subject) {
    // What is behind the camera is not drawn, and that must not be the ground in front of the subject.
    const double radii = subject.warnings().empty() ? 2.0 : 8.0;
    const double ahead = std::max(glm::dot(outline.center() - target, outline.back()), 0.0);
    camera.position = target + outline.back() * (ahead + radii * outline.radius());
    camera.lens.ymag = static_cast<float>(outline.ymag(target));
    return camera;
}

constexpr float box_fill = 1.0F / 1.06F;

DVec3 center_of(const Bounds& box) {
    return box.empty() ? DVec3(0.0) : box.center();
}

}  // namespace

Framing Framing::from(NamedView side, float fill) {
    constexpr float quarter = std::numbers::pi_v<float> / 2;
    const auto angles = std::to_array<Vec2>({{0, 0},
                                             {2 * quarter, 0},
                                             {-quarter, 0},
                                             {quarter, 0},
                                             {0, quarter},
                                             {0, -quarter},
                                             {quarter / 2, std::atan(std::sqrt(0.5F))}});
    const auto index = static_cast<size_t>(side);
    if (index >= angles.size()) {
        fail(ErrorCode::InvalidArgument, "the view is {}; expected a NamedView", index);
    }
    return {angles[index].x, angles[index].y, fill};
}

DVec3 Camera::to_world(const DVec3& direction) const {
    return glm::normalize(glm::dquat(rotation)) * direction;
}

DVec3 Camera::forward() const {
    return glm::normalize(to_world({shift_of(lens), -1.0}));
}

Camera Camera::upright(const DVec3& up) const {
    if (lens.orthographic) {
        return *this;
    }
    const double pitch =
        std::asin(std::clamp(glm::dot(to_world({0, 0, -1}), scene::unit_direction(up, "up")), -1.0, 1.0));
    const double removed = std::copysign(std::min(std::abs(pitch), std::numbers::pi - 2 * std::abs(pitch)), pitch);
    Camera level{position, Quat(glm::dquat(rotation) * glm::angleAxis(-removed, DVec3(1, 0, 0))), lens};
    level.lens.shift.y += static_cast<float>(0.5 * std::tan(removed) / std::tan(0.5 * lens.yfov));
    return level;
}

Camera Camera::look_at(const DVec3& eye, const DVec3& target, const DVec3& up, const Lens& lens) {
    const DVec3 back = scene::unit_direction(eye - target, "the way from the target to the eye");
    return {eye, Quat(glm::quat_cast(orientation(back, scene::unit_direction(up, "up")))), lens};
}

Camera Camera::framing(const Subject& subject, float aspect, const Lens& lens, const Framing& framing) {
    const glm::dvec2 usual = framing.azimuth && framing.elevation ? glm::dvec2(0.0) : usual_angles(subject);
    const double azimuth = framing.azimuth ? exact_angle(*framing.azimuth) : usual.x;
    const double elevation = framing.elevation ? exact_angle(*framing.elevation) : usual.y;
    const Camera turned = turned_to(subject, azimuth, elevation, lens);
    return (framing.upright ? turned.upright(subject.up()) : turned).zoomed_to(subject, aspect, framing.fill);
}

Camera Camera::zoomed_to(const Subject& subject, float aspect, float fill) const {
    const Outline outline(subject, *this, aspect, fill, 3);
    return lens.orthographic ? parallel_view(*this, outline, outline.center(), subject)
                             : Camera{outline.nearest_eye(), rotation, lens};
}

Camera Camera::aimed_at(const DVec3& target, const Subject& subject, float aspect, float fill) const {
    const Outline outline(subject, *this, aspect, fill, 1);
    // The subject may lie wholly beyond the target, which must still be ahead.
    const double distance = lens.orthographic ? 0.0 : std::max(outline.distance(target), 1e-4 * outline.radius());
    return lens.orthographic ? parallel_view(*this, outline, target, subject)
                             : Camera{target + outline.back() * distance, rotation, lens};
}

Camera Camera::framing(const Bounds& bounds, float aspect, const Lens& lens, const DVec3& up) {
    const Subject box(bounds, up);
    Camera camera =
        turned_to(box, std::atan(0.45), std::atan2(0.35, std::hypot(0.45, 1.0)), lens).zoomed_to(bounds, aspect);
    // The camera stays outside the box's bounding sphere, so that it can orbit the box.
    const double least = bounds.empty() ? 0.0 : 0.5 * glm::length(bounds.size()) / box_fill;
    const DVec3 offset = camera.position - center_of(bounds);
    camera.position += offset * std::max(least / glm::length(offset) - 1, 0.0);
    return camera;
}

Camera Camera::view(NamedView view, const Bounds& bounds, float aspect, const Lens& lens, const DVec3& up) {
    const Framing angles = Framing::from(view);
    return turned_to(Subject(bounds, up), exact_angle(*angles.azimuth), exact_angle(*angles.elevation), lens)
        .zoomed_to(bounds, aspect);
}

Camera Camera::orbit(const Bounds& bounds, double azimuth, double elevation, float aspect, float yfov) {
    Camera camera = turned_to(Subject(bounds), azimuth, elevation, {.yfov = yfov});
    check_view(aspect, camera.lens);
    const double radius = bounds.empty() ? 0.0 : 0.5 * glm::length(bounds.size());
    const double half_angle = std::atan(std::tan(0.5 * yfov) * std::min(aspect, 1.0F));
    camera.position = center_of(bounds) + camera.to_world({0, 0, (radius > 0 ? radius : 1.0) / std::sin(half_angle)});
    return camera;
}

Camera Camera::zoomed_to(const Bounds& bounds, float aspect) const {
    return aimed_at(center_of(bounds), Subject(bounds), aspect, box_fill);
}

}  // namespace bindery
