#include "viewer/measurement.h"

#include <cmath>
#include <glm/geometric.hpp>

#include "common/text.h"

namespace bindery::app {
namespace {

/// With the unit and the places that suit `size`.
std::string text_like(double size, double metres) {
    return size >= 0.99995 ? decimal(metres, 3) + " m" : decimal(1000 * metres, size >= 0.01 ? 1 : 3) + " mm";
}

}  // namespace

void Measurement::add(const DVec3& from, const DVec3& to) {
    is_enabled_ = true;
    points_.resize(2 * pair_count());
    points_.insert(points_.end(), {from, to});
}

void Measurement::remove(size_t pair) {
    const auto first = points_.begin() + static_cast<ptrdiff_t>(2 * pair);
    points_.erase(first, first + 2);
}

std::span<const DVec3> Measurement::latest() const {
    return std::span(points_).last(points_.empty() ? 0 : 2 - points_.size() % 2);
}

std::vector<Segment> Measurement::overlay_lines(const Projection& projection) const {
    std::vector<Segment> lines;
    const float arm = 0.008F * static_cast<float>(projection.size.height);
    for (const DVec3& point : points_) {
        if (const std::optional<Vec2> seen = projection.project(point)) {
            for (const Vec2 half : {Vec2(arm, arm), Vec2(arm, -arm)}) {
                lines.push_back({.from = *seen - half, .to = *seen + half, .in_photo = true});
            }
        }
    }
    for (size_t i = 0; i < pair_count(); ++i) {
        if (const std::optional<Segment> line = projection.project(pair(i)[0], pair(i)[1])) {
            lines.push_back({.from = line->from, .to = line->to, .label = length_texts(pair(i))[0], .in_photo = true});
        }
    }
    // A square for a corner, and a diamond for an edge.
    if (const std::optional<Vec2> seen = hover ? projection.project(hover->position) : std::nullopt) {
        Vec2 corner = hover->is_corner ? Vec2(arm) : Vec2(arm, 0);
        for (int side = 0; side < 4; ++side) {
            const Vec2 next(-corner.y, corner.x);
            lines.push_back({*seen + std::exchange(corner, next), *seen + next});
        }
    }
    return lines;
}

std::string length_text(double metres) {
    return text_like(std::abs(metres), metres);
}

std::array<std::string, 4> length_texts(std::span<const DVec3, 2> pair) {
    const DVec3 span = glm::abs(pair[1] - pair[0]);
    const double size = glm::length(span);
    return {text_like(size, size), text_like(size, span.x), text_like(size, span.y), text_like(size, span.z)};
}

}  // namespace bindery::app
