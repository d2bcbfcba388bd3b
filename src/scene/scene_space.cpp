// Questions about where a scene's things are.

#include "scene/checks.h"
#include "scene/scene_impl.h"

namespace bindery {
namespace {

std::optional<Hit> with_node(const Scene& scene, const scene::DrawState& state,
                             std::optional<scene::bvh::ObjectHit> found) {
    if (!found) {
        return std::nullopt;
    }
    found->hit.node = scene.node_at(state.objects[found->object].placement);
    return found->hit;
}

}  // namespace

NodeId Scene::node_at(uint32_t placement) const {
    uint32_t node = placement;
    if (impl_->hierarchy.is_helper(placement)) {
        const uint32_t skinned = impl_->objects.skinned_node(placement);
        node = skinned != Impl::none ? skinned : impl_->hierarchy.parent(placement);
    }
    return impl_->hierarchy.is_node(node) ? impl_->id(node) : NodeId{};
}

Bounds Scene::bounds() const {
    impl_->publish();
    return impl_->bounds.update();
}

Bounds Scene::bounds(NodeId node) const {
    return bounds(std::span(&node, 1));
}

Bounds Scene::bounds(std::span<const NodeId> nodes) const {
    const std::vector<uint32_t> tops = impl_->slots(nodes);
    impl_->publish();
    impl_->bounds.prepare();
    Bounds whole;
    for (const uint32_t slot : impl_->hierarchy.subtrees(tops)) {
        for (const uint32_t placement : {slot, impl_->objects.skinned_placement(slot)}) {
            for (const scene::Object& object : impl_->objects.objects_at(placement)) {
                if ((impl_->stock->placements[placement].flags & scene::Placement::hidden) == 0) {
                    whole.add(impl_->bounds.measure(object));
                }
            }
        }
    }
    return whole;
}

std::optional<Hit> Scene::raycast(const Ray& ray) const {
    scene::check_ray(ray);
    impl_->publish();
    return with_node(*this, *impl_->stock, impl_->space.raycast(ray));
}

std::optional<Hit> Scene::nearest(const DVec3& point, double reach) const {
    scene::check_nearness(point, reach);
    impl_->publish();
    return with_node(*this, *impl_->stock, impl_->space.nearest(point, reach));
}

// Seen from far enough below, the nearest point is the lowest.
std::optional<double> Scene::lowest_level(const DVec3& up) const {
    scene::check_ray({.direction = up});
    const Bounds all = bounds();
    const DVec3 unit = glm::normalize(up);
    const double distance = 500 * glm::length(all.size());
    const std::optional<Hit> hit = all.empty() ? std::nullopt : nearest(all.center() - unit * distance, 2 * distance);
    return hit ? std::optional(glm::dot(hit->position, unit)) : std::nullopt;
}

}  // namespace bindery
