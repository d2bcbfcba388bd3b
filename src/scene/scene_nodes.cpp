// Finding a scene's nodes, and reading and editing them.

#include "asset/extras.h"
#include "scene/affine.h"
#include "scene/checks.h"
#include "scene/scene_impl.h"

namespace bindery {

uint32_t Scene::Impl::slot(NodeId node) const {
    if (!node) {
        fail(ErrorCode::InvalidArgument, "the node id is empty");
    }
    if (!contains(node)) {
        fail(ErrorCode::InvalidArgument, "node {} was removed, or is not of this scene", node.index);
    }
    return node.index;
}

std::vector<uint32_t> Scene::Impl::slots(std::span<const NodeId> nodes) const {
    std::vector<uint32_t> result(nodes.size());
    std::ranges::transform(nodes, result.begin(),
                           [&](NodeId node) { return contains(node) ? node.index : slot(node); });
    return result;
}

std::vector<NodeId> Scene::Impl::ids(std::span<const uint32_t> slots) const {
    std::vector<NodeId> result(slots.size());
    std::ranges::transform(slots, result.begin(), [&](uint32_t slot) { return id(slot); });
    return result;
}

NodeId Scene::find(std::string_view name) const {
    return impl_->id(impl_->names.find(name));
}

std::vector<NodeId> Scene::find_all(std::string_view pattern) const {
    return impl_->ids(impl_->names.find_all(pattern));
}

std::vector<NodeId> Scene::search(std::string_view text) const {
    return impl_->ids(impl_->names.search(text));
}

bool Scene::contains(NodeId node) const {
    return impl_->contains(node);
}

const std::string& Scene::name(NodeId node) const {
    return impl_->names.name(impl_->slot(node));
}

std::string Scene::extras(NodeId node) const {
    const scene::FileSlots* file = impl_->hierarchy.file_at(impl_->slot(node));
    return std::string(file == nullptr ? "" : asset::extras_of(*file->model, node.index - file->slots.first));
}

NodeId Scene::parent(NodeId node) const {
    return impl_->id(impl_->hierarchy.parent(impl_->slot(node)));
}

void Scene::set_parent(NodeId node, NodeId parent) {
    scene::Hierarchy& hierarchy = impl_->hierarchy;
    const uint32_t slot = impl_->slot(node);
    const uint32_t target = parent ? impl_->slot(parent) : Impl::none;
    if (!hierarchy.is_drawn_node(slot) || (parent && !hierarchy.is_drawn_node(target))) {
        fail(ErrorCode::InvalidArgument, "the nodes of a file's other scenes can neither move nor be parents");
    }
    for (uint32_t above = target; above != Impl::none; above = hierarchy.parent(above)) {
        if (above == slot) {
            fail(ErrorCode::InvalidArgument, "node {} cannot hang from node {}, which is itself or below it", slot,
                 target);
        }
    }
    std::vector<uint32_t> affected = hierarchy.subtrees({&slot, 1});
    affected.push_back(target);
    std::sort(affected.begin(), affected.end());
    impl_->restructure(affected);
    hierarchy.set_parent(slot, target);
    impl_->has_new_parents = true;
    impl_->labels.reset();
}

std::vector<NodeId> Scene::roots() const {
    return impl_->ids(impl_->hierarchy.children(Impl::none));
}

std::vector<NodeId> Scene::children(NodeId node) const {
    return impl_->ids(impl_->hierarchy.children(impl_->slot(node)));
}

Transform Scene::transform(NodeId node) const {
    return impl_->hierarchy.local(impl_->slot(node));
}

void Scene::set_transform(NodeId node, const Transform& transform) {
    scene::check_transform(transform);
    impl_->hierarchy.set_local(impl_->slot(node), transform);
}

DMat4 Scene::world_matrix(NodeId node) const {
    impl_->hierarchy.update();
    return scene::to_matrix(impl_->pool->instances[impl_->slot(node)]);
}

std::optional<Light> Scene::light(NodeId node) const {
    return impl_->lights.at(impl_->slot(node));
}

void Scene::set_light(NodeId node, const std::optional<Light>& light) {
    const uint32_t slot = impl_->slot(node);
    if (!light) {
        impl_->lights.remove(slot);
        return;
    }
    scene::check_light(*light);
    if (impl_->lights.at(slot)) {
        impl_->lights.edit(slot, [&](Light& held) { held = *light; });
    } else {
        impl_->lights.add(slot, *light);
    }
}

bool Scene::visible(NodeId node) const {
    return impl_->hierarchy.visible(impl_->slot(node));
}

void Scene::set_visible(NodeId node, bool visible) {
    impl_->hierarchy.set_visible(impl_->slot(node), visible);
}

[[gnu::flatten]] void Scene::set_visible(std::span<const NodeId> nodes, bool visible) {
    for (const uint32_t slot : impl_->slots(nodes)) {
        impl_->hierarchy.set_visible(slot, visible);
    }
}

void Scene::isolate(std::span<const NodeId> nodes) {
    impl_->hierarchy.isolate(impl_->slots(nodes));
}

void Scene::end_isolation() {
    impl_->hierarchy.isolate(std::nullopt);
}

Style Scene::style(NodeId node, StyleScope scope) const {
    return scene::to_style(impl_->hierarchy.style(impl_->slot(node), scope));
}

void Scene::set_style(NodeId node, const Style& style, StyleScope scope) {
    impl_->hierarchy.set_style(impl_->slot(node), scope, scene::to_bits(style));
}

[[gnu::flatten]] void Scene::set_style(std::span<const NodeId> nodes, const Style& style, StyleScope scope) {
    const uint32_t bits = scene::to_bits(style);
    for (const uint32_t slot : impl_->slots(nodes)) {
        impl_->hierarchy.set_style(slot, scope, bits);
    }
}

[[gnu::flatten]] void Scene::set_styles(std::span<const NodeId> nodes, std::span<const Style> styles,
                                        StyleScope scope) {
    if (styles.size() != nodes.size()) {
        fail(ErrorCode::InvalidArgument, "found {} styles; expected one for each of the {} nodes", styles.size(),
             nodes.size());
    }
    const std::vector<uint32_t> slots = impl_->slots(nodes);
    for (size_t i = 0; i < slots.size(); ++i) {
        impl_->hierarchy.set_style(slots[i], scope, scene::to_bits(styles[i]));
    }
}

}  // namespace bindery
