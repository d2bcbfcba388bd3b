// The models in a scene.

#include "scene/scene_impl.h"

namespace bindery {
namespace {

std::span<const uint32_t> scene_roots(const asset::Model& model, std::optional<uint32_t> index) {
    if (index && *index >= model.scenes.size()) {
        scene::checked_index("scene", *index, model.info.scenes);
    }
    if (model.scenes.empty()) {
        return {};
    }
    return model.scenes[index.value_or(model.default_scene)];
}

uint32_t index_in(scene::IndexRange range, const char* kind, uint32_t index) {
    if (index >= range.count) {
        fail(ErrorCode::NotFound, "no {} {}; the model has {}", kind, index, range.count);
    }
    return range.first + index;
}

}  // namespace

scene::PlacedModel& Scene::Impl::model(ModelId id) {
    const auto found = id ? models.find(id.index) : models.begin();
    if (!id && found == models.end()) {
        fail(ErrorCode::NotFound,
             "the scene has no model, so there are none of a file's animations, variants or cameras");
    }
    if (found == models.end() || id.generation != 0) {
        fail(ErrorCode::InvalidArgument, "model {} was removed, or is not of this scene", id.index);
    }
    return found->second;
}

ModelId Scene::Impl::add_model(scene::ResourceSet& set, std::span<const uint32_t> roots, uint32_t root) {
    const auto serial = static_cast<uint32_t>(set.ranges.serial);
    const scene::FileSlots& file = hierarchy.add_file(*set.file, serial, roots, root);
    const scene::AnimationContext context{*set.file, set, file.slots.first, *pool, hierarchy, objects, lights};
    scene::PlacedModel& placed = models.try_emplace(serial, file, set, root, context).first->second;
    if (root != none) {
        model_at_root[root] = serial;
    }
    const std::vector<uint32_t> drawn = hierarchy.update_file(file);
    objects.add_file(file, set, drawn);
    placed.add_lights_and_cameras(drawn);
    return {serial};
}

void Scene::Impl::release_model(uint32_t serial) {
    const scene::FileSlots& file = models.at(serial).file;
    pool->end_use(&models.at(serial).set);
    models.erase(serial);
    names.remove_file(file);
    objects.remove_file(file);
    hierarchy.remove_file(file);
}

Scene::Scene() : impl_(std::make_unique<Impl>()) {
    impl_->pool->default_material = add_material({}).index;
}

// The file's things come first, and so keep their indices.
Scene::Scene(const Asset& asset, std::optional<uint32_t> scene_index) : impl_(std::make_unique<Impl>()) {
    const std::span<const uint32_t> roots = scene_roots(*asset.model(), scene_index);
    scene::ResourceSet& set = impl_->pool->add_set(asset.model(), impl_->next_serial++);
    impl_->pool->default_material = add_material({}).index;
    impl_->add_model(set, roots, Impl::none);
}

ModelId Scene::add_model(const Asset& asset, const ModelDesc& model) {
    const std::span<const uint32_t> roots = scene_roots(*asset.model(), model.scene_index);
    const NodeId root = add_node({.name = model.name, .parent = model.parent, .transform = model.transform});
    impl_->objects.removed_object();
    try {
        return impl_->add_model(impl_->pool->add_set(asset.model(), impl_->next_serial++), roots, root.index);
    } catch (const Error&) {
        remove(root);
        throw;
    }
}

void Scene::remove(ModelId model) {
    if (!model) {
        fail(ErrorCode::InvalidArgument, "the model id is empty");
    }
    const scene::PlacedModel& placed = impl_->model(model);
    if (placed.root != Impl::none) {
        remove(impl_->id(placed.root));
        return;
    }
    impl_->remove(placed.file.tops, model.index);
}

bool Scene::contains(ModelId model) const {
    return model.generation == 0 && impl_->models.contains(model.index);
}

std::vector<ModelId> Scene::models() const {
    std::vector<ModelId> ids;
    ids.reserve(impl_->models.size());
    for (const auto& [serial, placed] : impl_->models) {
        ids.push_back({serial});
    }
    return ids;
}

Asset Scene::asset(ModelId model) const {
    return Asset(impl_->model(model).set.file);
}

NodeId Scene::root(ModelId model) const {
    return impl_->id(impl_->model(model).root);
}

ModelId Scene::model_of(NodeId node) const {
    if (const scene::FileSlots* file = impl_->hierarchy.file_at(impl_->slot(node))) {
        return {file->serial};
    }
    const auto hanging = impl_->model_at_root.find(node.index);
    return hanging == impl_->model_at_root.end() ? ModelId{} : ModelId{hanging->second};
}

NodeId Scene::node_id(ModelId model, uint32_t index) const {
    const scene::FileSlots& file = impl_->model(model).file;
    const uint32_t slot = index_in({file.slots.first, static_cast<uint32_t>(file.model->nodes.size())}, "node", index);
    if (!impl_->hierarchy.is_node(slot)) {
        fail(ErrorCode::NotFound, "the model's node {} was removed", index);
    }
    return impl_->id(slot);
}

MeshId Scene::mesh_id(ModelId model, uint32_t index) const {
    const scene::ResourceSet& set = impl_->model(model).set;
    return {index_in(set.meshes, "mesh", index), set.generation};
}

MaterialId Scene::material_id(ModelId model, uint32_t index) const {
    const scene::ResourceSet& set = impl_->model(model).set;
    return {index_in(set.ranges.materials, "material", index), set.generation};
}

void Scene::animate(uint32_t animation, double seconds, ModelId model) {
    impl_->model(model).animate(animation, seconds);
    impl_->pool->collect();
}

void Scene::blend(const AnimationTime& from, const AnimationTime& to, float share, ModelId model) {
    impl_->model(model).blend(from, to, share);
    impl_->pool->collect();
}

void Scene::set_variant(std::optional<uint32_t> variant, ModelId model) {
    if (!variant && !model && impl_->models.empty()) {
        return;
    }
    scene::PlacedModel& placed = impl_->model(model);
    if (variant) {
        scene::checked_index("variant", *variant, placed.file.model->info.variants);
    }
    impl_->objects.set_variant(placed.file, placed.set, variant);
}

Camera Scene::camera(uint32_t index, ModelId model) const {
    return impl_->model(model).camera(index);
}

uint32_t Scene::find_animation(std::string_view name, ModelId model) const {
    return scene::find_name("animation", name, scene::animation_names(*impl_->model(model).file.model));
}

uint32_t Scene::find_variant(std::string_view name, ModelId model) const {
    return scene::find_name("variant", name, impl_->model(model).file.model->info.variants);
}

uint32_t Scene::find_camera(std::string_view name, ModelId model) const {
    return impl_->model(model).find_camera(name);
}

std::vector<std::string> Scene::camera_names(ModelId model) const {
    return impl_->model(model).camera_names();
}

}  // namespace bindery
