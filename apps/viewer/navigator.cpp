#include "viewer/navigator.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <numbers>

namespace bindery::app {
namespace {

double radius_of(const Bounds& bounds) {
    const double radius = bounds.empty() ? 0.0 : 0.5 * glm::length(bounds.size());
    return std::isnormal(radius) ? radius : 1.0;
}

template <class T>
std::optional<T> unless_default(const T& value, const T& standard) {
    return value == standard ? std::nullopt : std::optional(value);
}

}  // namespace

void Navigator::configure(const CameraOptions& options, const Settings& changes) {
    up_ = glm::normalize(options.up_or_default());
    framing_ = options.framing;
    frames_everything_ = options.frames_everything;
    shift_ = options.shift;
    if (changes.contains("ortho")) {
        set_orthographic(options.orthographic);
    }
    if (changes.contains("fov")) {
        set_yfov(options.lens().yfov);
    }
    if (changes.contains(SettingGroup::Framing)) {
        reframe();
    }
}

Projection Navigator::projection() const {
    Camera camera = projection_.camera;
    camera.lens.shift.y += shift_;
    return {framing_.upright ? camera.upright(up_) : camera, projection_.size};
}

CameraOptions Navigator::framing_options(const Scene& scene) const {
    const Camera& camera = projection_.camera;
    const DVec3 front = Subject(scene, {.everything = true, .up = up_}).front();
    const DVec3 right = camera.to_world({1, 0, 0});
    // To a hundredth of a degree, to keep a saved view readable.
    const auto rounded = [](double angle) {
        return static_cast<float>(glm::radians(std::round(100 * glm::degrees(angle)) / 100));
    };
    const double azimuth = std::atan2(-glm::dot(right, front), glm::dot(right, glm::cross(up_, front)));
    const double elevation = std::asin(std::clamp(glm::dot(camera.to_world({0, 0, 1}), up_), -1.0, 1.0));
    return {.up = unless_default(up_, CameraOptions().up_or_default()),
            .yfov = unless_default(camera.lens.yfov, Lens().yfov),
            .orthographic = camera.lens.orthographic,
            .shift = shift_,
            .framing = {rounded(azimuth), rounded(elevation), framing_.fill, framing_.upright},
            .frames_everything = frames_everything_};
}

CameraOptions Navigator::exact_options() const {
    const Camera& camera = projection_.camera;
    const Lens& lens = camera.lens;
    const DVec3 target = camera.position + camera.to_world({0, 0, -distance()});
    const DVec3 right = Camera::look_at(camera.position, target, up_).to_world({1, 0, 0});
    const DVec3 up = glm::distance(right, camera.to_world({1, 0, 0})) < 1e-4 ? up_ : camera.to_world({0, 1, 0});
    return {.eye = camera.position,
            .target = target,
            .up = unless_default(up, CameraOptions().up_or_default()),
            .yfov = unless_default(lens.yfov, Lens().yfov),
            .orthographic = lens.orthographic,
            .shift = shift_,
            .framing = {.upright = framing_.upright}};
}

DVec3 Navigator::pivot() const {
    return projection_.camera.position + projection_.camera.to_world(to_pivot());
}

DVec3 Navigator::to_pivot() const {
    return {pivot_offset_ * (0.5 * projection_.size.height * projection_.pixel_span(distance_)), -distance_};
}

void Navigator::pivot_about(const Camera& camera, const Bounds& bounds) {
    place(camera, bounds);
    if (!bounds.empty()) {
        const DVec3 center =
            glm::conjugate(glm::normalize(glm::dquat(camera.rotation))) * (bounds.center() - camera.position);
        pivot_offset_ = glm::dvec2(center) / (0.5 * projection_.size.height * projection_.pixel_span(distance_));
    }
}

void Navigator::resize(Size size) {
    if (std::exchange(projection_.size, size) != size) {
        reframe();
    }
}

void Navigator::reset(SubjectSource subject, std::optional<NamedView> side) {
    const Subject found = subject(subject_desc());
    Framing angles = side ? Framing::from(*side, framing_.fill) : framing_;
    angles.upright = false;
    projection_.camera = Camera::framing(found, projection_.aspect(), lens_, angles);
    pivot_about(shift_ != 0 || framing_.upright ? zoomed_to(found) : projection_.camera, found.bounds());
    front_ = found.front();
    spun_ = 0.0;
    start_orbit(found);
    warnings_ = found.warnings();
    framed_ = std::move(subject);
    side_ = side;
}

Camera Navigator::zoomed_to(const Subject& subject) const {
    const Camera shown = projection().camera.zoomed_to(subject, projection_.aspect(), framing_.fill);
    Camera camera{shown.position, projection_.camera.rotation, projection_.camera.lens};
    camera.lens.ymag = shown.lens.ymag;
    return camera;
}

void Navigator::reframe() {
    if (framed_) {
        const double spun = spun_;
        reset(framed_, side_);
        if (spun != 0.0) {
            spin(spun);
        }
    }
}

void Navigator::frame(const SubjectSource& subject) {
    const Subject found = subject(subject_desc());
    if (const Bounds bounds = found.bounds(); !bounds.empty()) {
        set_free();
        const double whole = framed_distance_;
        pivot_about(zoomed_to(found), bounds);
        framed_distance_ = whole;
        set_distance(allowed_distance(distance()));
    }
}

void Navigator::place(const Camera& camera, const Bounds& bounds) {
    framed_ = nullptr;
    projection_.camera = camera;
    pivot_offset_ = glm::dvec2(0.0);
    scale_ = radius_of(bounds);
    const DVec3 center = bounds.empty() ? DVec3(0.0) : bounds.center();
    distance_ = std::max(glm::dot(center - camera.position, camera.to_world({0, 0, -1})), 0.25 * scale_);
    framed_distance_ = distance();
}

void Navigator::set_orthographic(bool on) {
    change_lens(on, projection_.camera.lens.yfov);
}

void Navigator::set_yfov(float yfov) {
    change_lens(projection_.camera.lens.orthographic, yfov);
}

void Navigator::change_lens(bool orthographic, float yfov) {
    lens_.orthographic = orthographic;
    lens_.yfov = yfov;
    Camera& camera = projection_.camera;
    if (camera.lens.orthographic == orthographic && camera.lens.yfov == yfov) {
        return;
    }
    if (framed_) {
        reframe();
        return;
    }
    const DVec3 center = pivot();
    const double half_height = 0.5 * projection_.size.height * projection_.pixel_span(distance_);
    camera.lens = {.orthographic = orthographic, .yfov = yfov, .ymag = static_cast<float>(half_height)};
    // A parallel view would cut off what lies beside a camera that is close.
    distance_ = orthographic ? std::max(distance_, 2.0 * scale_) : half_height / std::tan(0.5 * yfov);
    camera.position = center - camera.to_world(to_pivot());
}

void Navigator::look(Vec2 angles) {
    set_free();
    turn(angles);
}

void Navigator::pan(Vec2 motion) {
    set_free();
    projection_.camera.position +=
        projection_.camera.to_world({-motion.x, motion.y, 0}) * projection_.pixel_span(distance_);
}

void Navigator::zoom(double factor, Vec2 pixel) {
    set_free();
    Camera& camera = projection_.camera;
    factor = allowed_distance(distance() * factor) / distance();
    const double extent = camera.lens.orthographic ? std::abs(camera.lens.ymag) : distance_;
    factor = std::clamp(extent * factor, std::min(1e-5 * scale_, extent), std::max(1e3 * scale_, extent)) / extent;
    const Ray ray = projection().ray(pixel);
    if (camera.lens.orthographic) {
        camera.position = glm::mix(ray.origin, camera.position, factor);
        camera.lens.ymag *= static_cast<float>(factor);
    } else {
        camera.position += ray.direction * distance_ * (1.0 - factor);
        distance_ *= factor;
    }
}

void Navigator::fly(const DVec3& step) {
    set_free();
    Camera& camera = projection_.camera;
    if (camera.lens.orthographic) {
        camera.position += camera.to_world({step.x, step.y, 0}) * (2.0 * std::abs(camera.lens.ymag));
        zoom(std::exp(step.z), 0.5F * Vec2(projection_.size.width, projection_.size.height));
    } else {
        camera.position += (camera.to_world({step.x, 0, step.z}) + up_ * step.y) * distance_;
    }
}

void Navigator::turn(Vec2 angles) {
    constexpr double steepest = std::numbers::pi / 2 - 0.01;
    Camera& camera = projection_.camera;
    const double pitch = std::asin(std::clamp(glm::dot(camera.to_world({0, 0, -1}), up_), -1.0, 1.0));
    const double rise = std::clamp(pitch - angles.y, std::min(-steepest, pitch), std::max(steepest, pitch)) - pitch;
    camera.rotation = Quat(glm::normalize(glm::angleAxis(-static_cast<double>(angles.x), up_) *
                                          glm::dquat(camera.rotation) * glm::angleAxis(rise, DVec3(1, 0, 0))));
}

void Navigator::set_free() {
    framed_ = nullptr;
    projection_.camera.lens.znear.reset();
    projection_.camera.lens.zfar.reset();
}

}  // namespace bindery::app
