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
    found->hit.node = scene.node_at(state.objects[found->object].instance);
    return found->hit;
}

}  // namespace

NodeId Scene::node_at(uint32_t instance) const {
    uint32_t node = instance;
    if (impl_->hierarchy.is_helper(instance)) {
        const uint32_t skinned = impl_->objects.skinned_node(instance);
        node = skinned != Impl::none ? skinned : impl_->hierarchy.parent(instance);
    }
    return impl_->hierarchy.is_node(node) ? impl_->id(node) : NodeId{};
}

std::vector<uint32_t> Scene::Impl::objects_below(std::span<const NodeId> nodes) {
    const std::vector<uint32_t> tops = slots(nodes);
    publish();
    std::vector<uint32_t> listed;
    for (const uint32_t slot : hierarchy.subtrees(tops)) {
        for (const uint32_t instance : {slot, objects.anchor_of(slot)}) {
            for (const scene::Object& object : objects.objects_at(instance)) {
                listed.push_back(&object - pool->objects.items().data());
            }
        }
    }
    return listed;
}

scene::DrawnParts Scene::Impl::drawn_parts(std::optional<std::span<const NodeId>> nodes) {
    const std::vector<uint32_t> listed = objects_below(nodes.value_or(std::span<const NodeId>()));
    bounds.prepare();
    return {*pool, bounds, chunk_boxes, nodes ? std::optional<std::span<const uint32_t>>(listed) : std::nullopt};
}

Bounds Scene::conservative_bounds() const {
    impl_->publish();
    return impl_->bounds.update();
}

Bounds Scene::bounds() const {
    impl_->publish();
    const scene::DrawState& state = *impl_->pool;
    const std::tuple versions(scene::PoseVersion::of(state), state.objects.version(), state.materials.version());
    if (!impl_->exact_bounds || impl_->exact_bounds->first != versions) {
        impl_->exact_bounds.emplace(versions, impl_->drawn_parts().exact_bounds());
    }
    return impl_->exact_bounds->second;
}

Bounds Scene::bounds(NodeId node) const {
    return bounds(std::span(&node, 1));
}

Bounds Scene::bounds(std::span<const NodeId> nodes) const {
    return impl_->drawn_parts(nodes).exact_bounds();
}

std::optional<Hit> Scene::raycast(const Ray& ray, const Section& section) const {
    scene::check_ray(ray);
    // What a section keeps is convex, so it is one stretch of the ray. A surface in a plane stays, despite rounding.
    const DVec3 direction = scene::unit_direction(ray.direction, "the ray's direction");
    double enters = 0.0;
    double leaves = ray.reach;
    for (const SectionPlane& plane : section.planes) {
        const DVec3 normal = scene::unit_direction(plane.normal, "a section plane's normal");
        const double height =
            glm::dot(ray.origin - plane.point, normal) - 1e-6 * glm::distance(ray.origin, plane.point);
        const double rise = glm::dot(direction, normal);
        if (rise < 0) {
            enters = std::max(enters, -height / rise);
        } else if (rise > 0 || height > 0) {
            leaves = std::min(leaves, height > 0 ? -1.0 : -height / rise);
        }
    }
    if (!(enters <= leaves)) {
        return std::nullopt;
    }
    impl_->publish();
    std::optional<Hit> hit = with_node(
        *this, *impl_->pool, impl_->space.raycast({ray.origin + enters * direction, ray.direction, leaves - enters}));
    if (hit) {
        hit->distance += enters;
    }
    return hit;
}

std::optional<Hit> Scene::nearest(const DVec3& point, double reach) const {
    scene::check_nearness(point, reach);
    impl_->publish();
    return with_node(*this, *impl_->pool, impl_->space.nearest(point, reach));
}

std::optional<double> Scene::lowest_level(const DVec3& up) const {
    const DVec3 down = -scene::unit_direction(up, "up");
    const double depth = impl_->drawn_parts().support(std::span(&down, 1)).front();
    return std::isfinite(depth) ? std::optional(-depth) : std::nullopt;
}

}  // namespace bindery
