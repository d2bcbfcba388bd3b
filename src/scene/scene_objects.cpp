// The ids of the `object` output.

#include "scene/scene_impl.h"

namespace bindery {

void Scene::set_object(NodeId node, std::optional<uint32_t> id) {
    const uint32_t slot = impl_->slot(node);
    if (id) {
        impl_->object_ids[slot] = *id;
    } else {
        impl_->object_ids.erase(slot);
    }
    impl_->labels.reset();
}

uint32_t Scene::object_of(NodeId node) const {
    return instance_labels()->objects[impl_->slot(node) + 1];
}

std::shared_ptr<const scene::InstanceLabels> Scene::instance_labels() const {
    if (impl_->labels) {
        return impl_->labels;
    }
    scene::Hierarchy& hierarchy = impl_->hierarchy;
    const size_t count = hierarchy.size() + 1;
    scene::InstanceLabels labels{std::vector<uint32_t>(count), std::vector<uint32_t>(count)};
    // Entry 0 also stands for the parent of the roots.
    std::vector<bool> is_set(count);
    for (const uint32_t slot : hierarchy.subtrees(hierarchy.children(Impl::none))) {
        const uint32_t above = hierarchy.parent(slot) + 1;
        const auto own = impl_->object_ids.find(slot);
        const bool has_own = own != impl_->object_ids.end();
        const ModelId model =
            has_own || is_set[above] || !hierarchy.is_node(slot) ? ModelId() : model_of(impl_->id(slot));
        is_set[slot + 1] = has_own || is_set[above];
        labels.objects[slot + 1] = has_own ? own->second : model ? model.index + 1 : labels.objects[above];
    }
    for (uint32_t slot = 0; slot < hierarchy.size(); ++slot) {
        labels.ids[slot + 1] = node_at(slot).index + 1;
        labels.objects[slot + 1] = labels.objects[labels.ids[slot + 1]];
    }
    return impl_->labels = std::make_shared<const scene::InstanceLabels>(std::move(labels));
}

std::vector<SceneObject> Scene::objects() const {
    const std::shared_ptr<const scene::InstanceLabels> labels = instance_labels();
    impl_->publish();
    impl_->bounds.prepare();
    std::map<uint32_t, SceneObject> found;
    for (const scene::Object& object : impl_->pool->objects.items()) {
        const uint32_t id = labels->objects[object.instance + 1];
        if (id != 0 && (impl_->pool->instances[object.instance].flags & scene::Instance::hidden) == 0) {
            found.try_emplace(id, SceneObject{id}).first->second.bounds.add(impl_->bounds.measure(object));
        }
    }
    const auto name = [&](uint32_t slot) {
        const auto object = found.find(labels->objects[slot + 1]);
        if (object != found.end() && !object->second.node) {
            object->second.node = impl_->id(slot);
        }
    };
    for (const auto& [slot, id] : impl_->object_ids) {
        name(slot);
    }
    for (const auto& [slot, serial] : impl_->model_at_root) {
        name(slot);
    }
    std::vector<SceneObject> objects;
    objects.reserve(found.size());
    for (const auto& [id, object] : found) {
        objects.push_back(object);
    }
    return objects;
}

}  // namespace bindery
