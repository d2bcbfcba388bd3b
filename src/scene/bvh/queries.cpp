#include "scene/bvh/queries.h"

#include <cmath>

#include "scene/affine.h"

namespace bindery::scene::bvh {
namespace {

using Corners = std::array<DVec3, 3>;
using DMat3 = glm::dmat3;

constexpr double miss = std::numeric_limits<double>::infinity();

/// Calls `visit(leaf)` for the leaves of these trees whose `distance(box)` is within `limit`, which may shrink.
template <class Distance, class Visit>
void visit_near_first(const Row* begin, const Row* end, const Distance& distance, const double& limit,
                      const Visit& visit) {
    std::array<std::pair<double, const Row*>, most_children> order;
    size_t count = 0;
    for_each_tree(begin, end, [&](const Row* node) {
        const double own = node[0].xyz.x > node[1].xyz.x ? miss : distance(DVec3(node[0].xyz), DVec3(node[1].xyz));
        if (own <= limit) {
            size_t at = count++;
            for (; at > 0 && order[at - 1].first > own; --at) {
                order[at] = order[at - 1];
            }
            order[at] = {own, node};
        }
    });
    for (size_t i = 0; i < count && order[i].first <= limit; ++i) {
        if (const Row* node = order[i].second; is_leaf(node)) {
            visit(node);
        } else {
            visit_near_first(node + node_rows, node + length_of(node), distance, limit, visit);
        }
    }
}

/// The traversal of both queries. A `Probe` gives the distance from the query to boxes and triangles, in world units.
template <class Probe>
std::optional<ObjectHit> search(const Searchable& scene, const Probe& probe, double reach) {
    double limit = std::min(reach, std::numeric_limits<double>::max());
    std::optional<ObjectHit> best;
    const std::span top = scene.bvh.top.items();
    const auto search_object = [&](const Row* instance_row) {
        const uint32_t object = id_of(instance_row);
        const uint32_t first_row = scene.top.bottom_of(instance_row - top.data());
        const Row* root = &scene.bvh.bottoms[first_row];
        const Instance instance = tree_instance(scene.state.instances[scene.state.objects[object].instance]);
        const DMat3 linear(to_matrix(instance));
        const auto local = probe.within(linear, instance.translation());
        visit_near_first(root, root + length_of(root), local, limit, [&](const Row* leaf) {
            for (const Row* rows = leaf + node_rows; rows < leaf + length_of(leaf); rows += triangle_rows) {
                const Corners corners{rows[0].xyz, rows[1].xyz, rows[2].xyz};
                const auto [distance, offset] = local.test_triangle(corners);
                if (!(distance <= limit)) {
                    continue;
                }
                const DVec3 normal = glm::cross(linear * (corners[1] - corners[0]), linear * (corners[2] - corners[0]));
                if (const double length = glm::length(normal); std::isnormal(length)) {
                    limit = distance;
                    const double side = glm::dot(normal, probe.heading(offset)) > 0.0 ? -length : length;
                    best = {object, {.position = probe.origin + offset, .normal = normal / side, .distance = distance}};
                    std::ranges::transform(corners, best->hit.triangle.begin(), [&](const DVec3& corner) {
                        return linear * corner + instance.translation();
                    });
                }
            }
        });
    };
    const auto in_top = probe.within(DMat3(1.0), scene.bvh.anchor);
    visit_near_first(top.data(), top.data() + top.size(), in_top, limit, search_object);
    return best;
}

/// The distance and the vector from a query's origin to a triangle.
struct Approach {
    double distance = miss;
    DVec3 offset{0.0};
};

/// A ray in the space of one tree. Distances along it are still the world's.
class LocalRay {
public:
    LocalRay(const DVec3& origin, const DVec3& direction, const DVec3& world_direction)
        : origin_(origin), world_direction_(world_direction) {
        const DVec3 size = glm::abs(direction);
        z_ = size.x > size.y ? 0 : 1;
        z_ = size[z_] > size.z ? z_ : 2;
        x_ = (z_ + 1) % 3;
        y_ = (z_ + 2) % 3;
        shear_ = DVec3(direction[x_], direction[y_], 1.0) / direction[z_];
        for (int axis = 0; axis < 3; ++axis) {
            inverse_[axis] = 1.0 / (size[axis] < 1e-200 ? 1e-200 : direction[axis]);
        }
    }

    double operator()(const DVec3& low, const DVec3& high) const {
        const DVec3 a = (low - origin_) * inverse_;
        const DVec3 b = (high - origin_) * inverse_;
        const DVec3 enters = glm::min(a, b);
        const DVec3 leaves = glm::max(a, b);
        const double enter = std::max({enters.x, enters.y, enters.z, 0.0}) * (1.0 - 1e-14);
        return enter <= std::min({leaves.x, leaves.y, leaves.z}) ? enter : miss;
    }

    /// Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013: seen along the ray, two triangles agree
    /// exactly on which side of their common edge it passes.
    Approach test_triangle(const Corners& corners) const {
        const DVec3 a = project(corners[0]);
        const DVec3 b = project(corners[1]);
        const DVec3 c = project(corners[2]);
        const DVec3 left(b.x * c.y, c.x * a.y, a.x * b.y);
        const DVec3 right(b.y * c.x, c.y * a.x, a.y * b.x);
        if (glm::any(glm::lessThan(left, right)) == glm::any(glm::greaterThan(left, right))) {
            return {};
        }
        const DVec3 weights = glm::abs(left - right);
        const double distance = glm::dot(weights, DVec3(a.z, b.z, c.z)) / (weights.x + weights.y + weights.z);
        return distance >= 0.0 ? Approach{distance, world_direction_ * distance} : Approach{};
    }

private:
    DVec3 project(const DVec3& corner) const {
        const DVec3 p = corner - origin_;
        return {p[x_] - shear_.x * p[z_], p[y_] - shear_.y * p[z_], shear_.z * p[z_]};
    }

    DVec3 origin_;
    DVec3 world_direction_;
    DVec3 inverse_{0.0};
    DVec3 shear_{0.0};
    int x_ = 0;
    int y_ = 0;
    int z_ = 0;
};

struct RayProbe {
    DVec3 origin;
    DVec3 direction;

    LocalRay within(const DMat3& linear, const DVec3& translation) const {
        const DMat3 inverse = glm::inverse(linear);
        return {inverse * (origin - translation), inverse * direction, direction};
    }
    DVec3 heading(const DVec3& /*offset*/) const { return direction; }
};

/// The triangle's point that is nearest to the origin.
DVec3 nearest_to_origin(const Corners& corners) {
    const DVec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    bool is_over_face = std::isnormal(glm::dot(normal, normal));
    DVec3 nearest = corners[0];
    for (size_t i = 0; i < 3; ++i) {
        const DVec3& from = corners[i];
        const DVec3 edge = corners[(i + 1) % 3] - from;
        is_over_face = is_over_face && glm::dot(glm::cross(from, edge), normal) >= 0.0;
        const DVec3 point = from + edge * std::clamp(-glm::dot(from, edge) / glm::dot(edge, edge), 0.0, 1.0);
        nearest = glm::dot(point, point) < glm::dot(nearest, nearest) ? point : nearest;
    }
    return is_over_face ? normal * (glm::dot(corners[0], normal) / glm::dot(normal, normal)) : nearest;
}

/// Non-uniform scales do not preserve distances, so boxes and triangles are transformed to world space instead.
struct LocalPoint {
    DMat3 linear;
    DMat3 magnitudes;
    DVec3 translation;  ///< From the point.

    double operator()(const DVec3& low, const DVec3& high) const {
        const DVec3 centre = linear * ((low + high) * 0.5) + translation;
        return glm::length(glm::max(glm::abs(centre) - magnitudes * ((high - low) * 0.5), 0.0));
    }

    Approach test_triangle(Corners corners) const {
        for (DVec3& corner : corners) {
            corner = linear * corner + translation;
        }
        const DVec3 offset = nearest_to_origin(corners);
        return {glm::length(offset), offset};
    }
};

struct PointProbe {
    DVec3 origin;

    LocalPoint within(const DMat3& linear, const DVec3& translation) const {
        return {linear, DMat3(glm::abs(linear[0]), glm::abs(linear[1]), glm::abs(linear[2])), translation - origin};
    }
    static DVec3 heading(const DVec3& offset) { return offset; }
};

}  // namespace

std::optional<ObjectHit> cast_ray(const Searchable& scene, const Ray& ray) {
    return search(scene, RayProbe{ray.origin, glm::normalize(ray.direction)}, ray.reach);
}

std::optional<ObjectHit> find_nearest(const Searchable& scene, const DVec3& point, double reach) {
    return search(scene, PointProbe{point}, reach);
}

}  // namespace bindery::scene::bvh
