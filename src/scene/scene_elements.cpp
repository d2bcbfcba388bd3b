// The calls that treat nodes as the elements of a building or the parts of a machine.

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/text.h"
#include "scene/affine.h"
#include "scene/scene_impl.h"

namespace bindery {
namespace {

/// Exporters nest an element's meshes only a little.
constexpr int deepest_mesh_of_element = 4;

bool has_identity(const asset::Model& model, uint32_t node) {
    return !model.node_name(node).empty() ||
           std::ranges::binary_search(model.node_extras, node, {}, &asset::NodeExtras::node);
}

Bounds placed_box(const scene::Instance& instance, const Bounds& box) {
    Bounds placed;
    for (const uint32_t corner : {0, 1, 2, 3, 4, 5, 6, 7}) {
        placed.add(scene::transform_point(
            instance, glm::mix(box.min, box.max, glm::bvec3(corner & 1U, corner & 2U, corner & 4U))));
    }
    return placed;
}

}  // namespace

const std::string& Scene::class_name(NodeId node) const {
    return impl_->names.class_name(impl_->slot(node));
}

NodeId Scene::element(NodeId node) const {
    const scene::FileSlots* file = impl_->hierarchy.file_at(impl_->slot(node));
    if (file == nullptr) {
        return node;
    }
    const asset::Model& model = *file->model;
    uint32_t index = node.index - file->slots.first;
    for (int depth = 0; index != asset::none && depth <= deepest_mesh_of_element; ++depth) {
        if (has_identity(model, index)) {
            const NodeId found = impl_->id(file->slots.first + index);
            return depth > 0 && impl_->hierarchy.holds_whole_file(found.index) && class_name(found).empty() ? node
                                                                                                            : found;
        }
        index = model.nodes[index].parent;
    }
    return node;
}

std::vector<NodeId> Scene::drawn_nodes() const {
    impl_->publish();
    std::vector<NodeId> nodes;
    std::vector<bool> is_listed(impl_->hierarchy.size());
    for (const scene::Object& object : impl_->pool->objects.items()) {
        const bool is_hidden = (impl_->pool->instances[object.instance].flags & scene::Instance::hidden) != 0;
        if (const NodeId node = is_hidden ? NodeId() : node_at(object.instance); node && !is_listed[node.index]) {
            is_listed[node.index] = true;
            nodes.push_back(node);
        }
    }
    return nodes;
}

void Scene::explode(double factor) {
    if (!(std::abs(factor) <= 1e6)) {
        fail(ErrorCode::InvalidArgument, "the factor of an explosion is {}; expected a number of at most a million",
             factor);
    }
    const auto move_to = [&](NodeId node, const DVec3& translation) {
        Transform moved = transform(node);
        moved.translation = translation;
        set_transform(node, moved);
    };
    for (const auto& [node, before, after] : std::exchange(impl_->exploded, {})) {
        if (contains(node) && transform(node).translation == after) {
            move_to(node, before);
        }
    }
    if (factor == 0) {
        return;
    }
    impl_->publish();
    const scene::ResourcePool& pool = *impl_->pool;
    Bounds whole;
    std::unordered_map<uint32_t, Bounds> elements;
    for (const scene::Object& object : pool.objects.items()) {
        const scene::Instance& instance = pool.instances[object.instance];
        if (const NodeId node = node_at(object.instance); node && (instance.flags & scene::Instance::hidden) == 0) {
            const Bounds box = placed_box(instance, pool.geometries[object.geometry]->bounds);
            elements[element(node).index].add(box);
            whole.add(box);
        }
    }
    // A node that is below a moving element has already gone that far.
    std::vector<DVec3> shifts(impl_->hierarchy.size(), DVec3(0));
    for (const uint32_t slot : impl_->hierarchy.subtrees(impl_->hierarchy.children(Impl::none))) {
        const uint32_t above = impl_->hierarchy.parent(slot);
        const DVec3 inherited = above == Impl::none ? DVec3(0) : shifts[above];
        shifts[slot] = inherited;
        const auto found = elements.find(slot);
        const glm::dmat3 axes(found == elements.end() || above == Impl::none ? DMat4(1)
                                                                             : scene::to_matrix(pool.instances[above]));
        if (found != elements.end() && glm::determinant(axes) != 0) {
            shifts[slot] = factor * (found->second.center() - whole.center());
            const DVec3 before = impl_->hierarchy.local(slot).translation;
            impl_->exploded.emplace_back(impl_->id(slot), before,
                                         before + glm::inverse(axes) * (shifts[slot] - inherited));
        }
    }
    for (const auto& [node, before, after] : impl_->exploded) {
        move_to(node, after);
    }
}

}  // namespace bindery
