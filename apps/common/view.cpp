#include "common/view.h"

#include <atomic>
#include <cmath>
#include <glm/ext/quaternion_double.hpp>
#include <glm/ext/quaternion_geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <tuple>

namespace bindery::app {
namespace {

Vec2 middle_of(Size size) {
    return 0.5F * Vec2(size.width, size.height);
}

/// The pixel that the camera's axis goes through.
Vec2 principal_point(const Projection& projection) {
    const Lens& lens = projection.camera.lens;
    const Vec2 shift = lens.orthographic ? Vec2(0.0F) : lens.shift * static_cast<float>(projection.size.height);
    return middle_of(projection.size) + Vec2(-shift.x, shift.y);
}

auto fields_of(const View& view) {
    const auto& [position, rotation, lens] = view.projection.camera;
    return std::tie(view.revision, view.parts_revision, view.projection.size, position, rotation, lens, view.look);
}

}  // namespace

bool Projection::contains(Vec2 pixel) const {
    return glm::all(glm::greaterThanEqual(pixel, Vec2(0.0F))) && glm::all(glm::lessThan(pixel, 2.0F * middle_of(size)));
}

double Projection::pixel_span(double depth) const {
    const Lens& lens = camera.lens;
    return 2.0 * (lens.orthographic ? std::abs(lens.ymag) : depth * std::tan(0.5 * lens.yfov)) / size.height;
}

Ray Projection::ray(Vec2 pixel) const {
    const Vec2 offset = pixel - principal_point(*this);
    const DVec3 across = camera.to_world({offset.x, -offset.y, 0.0}) * pixel_span(1.0);
    const DVec3 ahead = camera.to_world({0, 0, -1});
    return camera.lens.orthographic ? Ray{camera.position + across, ahead} : Ray{camera.position, ahead + across};
}

std::optional<Segment> Projection::project(const DVec3& from, const DVec3& to) const {
    const glm::dquat inverse = glm::conjugate(glm::normalize(glm::dquat(camera.rotation)));
    DVec3 deep = inverse * (from - camera.position);
    DVec3 shallow = inverse * (to - camera.position);
    if (deep.z > shallow.z) {
        std::swap(deep, shallow);
    }
    if (deep.z >= 0.0) {
        return {};
    }
    // Ends that are cut here fall far outside the picture, but not so far that a float loses the line.
    if (const double cut = 1e-2 * deep.z; shallow.z > cut) {
        shallow = glm::mix(deep, shallow, (cut - deep.z) / (shallow.z - deep.z));
    }
    const auto pixel = [&](const DVec3& point) {
        return principal_point(*this) + Vec2(glm::dvec2(point.x, -point.y) / pixel_span(-point.z));
    };
    return Segment{pixel(deep), pixel(shallow)};
}

std::optional<Vec2> Projection::project(const DVec3& point) const {
    const std::optional<Segment> seen = project(point, point);
    return seen ? std::optional(seen->from) : std::nullopt;
}

double Projection::depth_of(const DVec3& point) const {
    return glm::dot(point - camera.position, camera.to_world({0, 0, -1}));
}

bool View::operator==(const View& other) const {
    return fields_of(*this) == fields_of(other);
}

uint64_t next_revision() {
    static std::atomic<uint64_t> last = 0;
    return ++last;
}

}  // namespace bindery::app
