#include "viewer/section_handles.h"

#include <glm/geometric.hpp>
#include <numbers>

#include "viewer/snapping.h"

namespace bindery::app {

std::optional<size_t> SectionHandles::at(Vec2 pixel) const {
    std::optional<size_t> nearest;
    float reach = 2.5F * radius();
    for (size_t plane = 0; plane < section_.planes.size(); ++plane) {
        if (const std::optional<Vec2> seen = projection_.project(editor_.middle_of(plane));
            seen && glm::distance(*seen, pixel) < reach) {
            reach = glm::distance(*seen, pixel);
            nearest = plane;
        }
    }
    return nearest;
}

void SectionHandles::drag(size_t plane, Vec2 from, Vec2 to) {
    if (plane >= section_.planes.size()) {
        return;  // It was removed while it was held.
    }
    const DVec3 middle = editor_.middle_of(plane);
    const DVec3 normal = glm::normalize(section_.planes[plane].normal);
    const std::optional<double> before = nearest_along(middle, normal, projection_.ray(from));
    const std::optional<double> after = nearest_along(middle, normal, projection_.ray(to));
    // A plane that faces the camera follows the pointer's height.
    editor_.push(plane, before && after ? *after - *before
                                        : (to.y - from.y) * projection_.pixel_span(projection_.depth_of(middle)));
}

std::vector<Segment> SectionHandles::overlay_lines() const {
    std::vector<Segment> lines;
    for (size_t plane = 0; plane < section_.planes.size(); ++plane) {
        const DVec3 middle = editor_.middle_of(plane);
        const std::optional<Vec2> seen = projection_.project(middle);
        if (!seen) {
            continue;
        }
        constexpr int sides = 12;
        const auto on_ring = [&](int side) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / sides;
            return *seen + radius() * Vec2(std::cos(angle), std::sin(angle));
        };
        for (int side = 0; side < sides; ++side) {
            lines.push_back({on_ring(side), on_ring(side + 1)});
        }
        const DVec3 arm = glm::normalize(section_.planes[plane].normal) *
                          (3.0 * radius() * projection_.pixel_span(projection_.depth_of(middle)));
        if (const std::optional<Segment> axis = projection_.project(middle - arm, middle + arm)) {
            lines.push_back(*axis);
        }
    }
    return lines;
}

}  // namespace bindery::app
