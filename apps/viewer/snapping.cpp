#include "viewer/snapping.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>

namespace bindery::app {
namespace {

/// The sine of the least bend that makes an edge.
constexpr double least_bend = 0.34;

/// Looks for the same surface a little way beyond a point on a side of the hit's triangle.
bool is_edge(const Scene& scene, const Hit& hit, size_t side, const DVec3& point, double pixel_span) {
    const DVec3& from = hit.triangle[side];
    const DVec3 along = hit.triangle[(side + 1) % 3] - from;
    const DVec3 outwards = glm::normalize(glm::cross(along, glm::cross(along, hit.triangle[(side + 2) % 3] - from)));
    const double step = std::min(0.5 * pixel_span, 0.05 * glm::length(along));
    const std::optional<Hit> beyond = scene.nearest(point + step * outwards, least_bend * step);
    return !beyond || beyond->node != hit.node;
}

/// The corners and the nearest points of those sides of the hit's triangle that are edges.
std::vector<Snap> snaps_of(const View& view, const Hit& hit, Vec2 pixel) {
    std::vector<Snap> snaps;
    const double pixel_span = view.projection.pixel_span(view.projection.depth_of(hit.position));
    for (size_t side = 0; side < 3; ++side) {
        const DVec3& from = hit.triangle[side];
        const DVec3& to = hit.triangle[(side + 1) % 3];
        const double share = nearest_along(from, to - from, view.projection.ray(pixel)).value_or(0.5);
        if (is_edge(*view.scene, hit, side, glm::mix(from, to, std::clamp(share, 0.1, 0.9)), pixel_span)) {
            snaps.insert(snaps.end(), {{from, true}, {to, true}, {glm::mix(from, to, std::clamp(share, 0.0, 1.0))}});
        }
    }
    return snaps;
}

}  // namespace

std::optional<double> nearest_along(const DVec3& point, const DVec3& direction, const Ray& ray) {
    const DVec3 sight = glm::normalize(ray.direction);
    const DVec3 across = direction - sight * glm::dot(direction, sight);
    const double squared = glm::dot(across, across);
    return squared > 0.01 * glm::dot(direction, direction)
               ? std::optional(glm::dot(ray.origin - point, across) / squared)
               : std::nullopt;
}

std::optional<Hit> surface_at(const View& view, Vec2 pixel) {
    return view.scene->raycast(view.projection.ray(pixel), view.look.section);
}

bool is_hidden(const View& view, const DVec3& point, double tolerance) {
    const std::optional<Vec2> pixel = view.projection.project(point);
    const auto cuts_it = [&](const SectionPlane& plane) {
        return glm::dot(point - plane.point, glm::normalize(plane.normal)) > tolerance;
    };
    if (!pixel || std::ranges::any_of(view.look.section.planes, cuts_it)) {
        return true;
    }
    const std::optional<Hit> hit = surface_at(view, *pixel);
    return hit && view.projection.depth_of(hit->position) < view.projection.depth_of(point) - tolerance;
}

std::optional<Snap> snap_at(const View& view, Vec2 pixel, std::optional<DVec3> surface) {
    const Projection& projection = view.projection;
    const float reach = projection.pointer_reach();
    const double deepest = surface ? projection.depth_of(*surface) : std::numeric_limits<double>::max();
    std::optional<Snap> best;
    float best_rank = 2 * reach;
    // The rays lie on a Fermat spiral, which fills a disc evenly.
    constexpr int rays = 24;
    for (int i = 0; i < rays; ++i) {
        const float angle = static_cast<float>(i) * 2 * std::numbers::pi_v<float> / std::numbers::phi_v<float>;
        const Vec2 offset = Vec2(std::cos(angle), std::sin(angle)) * std::sqrt(static_cast<float>(i) / rays);
        const std::optional<Hit> hit = surface_at(view, pixel + 1.3F * reach * offset);
        for (const Snap& snap : hit ? snaps_of(view, *hit, pixel) : std::vector<Snap>()) {
            const std::optional<Vec2> seen = projection.project(snap.position);
            const float distance = seen ? glm::distance(*seen, pixel) : reach;
            const float rank = distance + (snap.is_corner ? 0.0F : reach);
            const double depth = projection.depth_of(snap.position);
            const double span = projection.pixel_span(depth);
            // Rays pass through caps, so what is far behind the surface may be behind one.
            if (distance < reach && rank < best_rank && depth - 6 * reach * span < deepest &&
                !is_hidden(view, snap.position, 3 * span)) {
                best = snap;
                best_rank = rank;
            }
        }
    }
    return best;
}

}  // namespace bindery::app
