// What a scene holds, and the state that renderers read.

#include "scene/checks.h"
#include "scene/scene_impl.h"

namespace bindery {

void Scene::Impl::restructure(std::span<const uint32_t> slots) {
    for (auto& [serial, each] : models) {
        each.restructure(slots);
    }
}

void Scene::Impl::remove(std::span<const uint32_t> tops, uint32_t serial) {
    labels.reset();
    std::vector<uint32_t> removed;
    std::vector<uint32_t> gone(serial == none ? 0 : 1, serial);
    const auto remove_subtree = [&](uint32_t top) {
        for (const uint32_t slot : hierarchy.is_node(top) ? hierarchy.remove(top) : std::vector<uint32_t>()) {
            removed.push_back(slot);
            names.remove(slot);
            lights.remove(slot);
            objects.remove(slot);
            object_ids.erase(slot);
            if (const auto hanging = model_at_root.extract(slot)) {
                gone.push_back(hanging.mapped());
            }
        }
    };
    std::ranges::for_each(tops, remove_subtree);
    for (size_t i = 0; has_new_parents && i < gone.size(); ++i) {
        const scene::IndexRange slots = models.at(gone[i]).file.slots;
        for (uint32_t slot = slots.first; slot < slots.end(); ++slot) {
            remove_subtree(slot);
        }
    }
    for (const uint32_t each : gone) {
        release_model(each);
    }
    std::sort(removed.begin(), removed.end());
    restructure(removed);
    objects.compact();
    pool->collect();
}

void Scene::Impl::publish() {
    hierarchy.update();
    scene::DrawState& state = *pool;
    if (anchors_seen != std::pair(state.instances.version(), state.reflagged.version())) {
        objects.update_anchors();
        anchors_seen = {state.instances.version(), state.reflagged.version()};
    }
    state.resource_ranges.publish();
    state.instances.publish();
    state.materials.publish();
    state.morph_weights.publish();
    state.lights.publish();
    state.objects.publish();
    decals.compact();
    state.decals.publish();
    state.emitters.publish();
    state.paint_images.publish();
}

Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;
Scene::~Scene() = default;

ImageId Scene::add_image(Image image) {
    return impl_->pool->add_image(std::move(image));
}

MaterialId Scene::add_material(const Material& material) {
    return impl_->pool->add_material(material);
}

const Material& Scene::material(MaterialId material) const {
    return impl_->pool->materials[impl_->pool->index_of(material)];
}

void Scene::set_material(MaterialId id, const Material& material) {
    impl_->pool->set_material(id, material);
    impl_->pool->collect();
}

MeshId Scene::add_mesh(std::vector<MeshPart> parts) {
    return impl_->pool->add_mesh(std::move(parts));
}

NodeId Scene::add_node(const NodeDesc& node) {
    const uint32_t parent = node.parent ? impl_->slot(node.parent) : Impl::none;
    const scene::OwnedMesh mesh = node.mesh ? impl_->pool->mesh(node.mesh) : scene::OwnedMesh{};
    scene::check_transform(node.transform);
    if (node.light) {
        scene::check_light(*node.light);
    }

    if (node.parent) {
        impl_->restructure({&parent, 1});
    }
    const uint32_t slot = impl_->hierarchy.add(parent, node.transform);
    impl_->labels.reset();
    impl_->names.add(slot, node.name);
    if (node.mesh) {
        impl_->objects.add(slot, mesh);
    }
    if (node.light) {
        impl_->lights.add(slot, *node.light);
    }
    return impl_->id(slot);
}

void Scene::remove(NodeId node) {
    impl_->remove(std::array{impl_->slot(node)});
}

void Scene::remove(MeshId mesh) {
    impl_->pool->remove(mesh);
    impl_->pool->collect();
}

void Scene::remove(MaterialId material) {
    impl_->pool->remove(material);
    impl_->pool->collect();
}

void Scene::remove(ImageId image) {
    impl_->pool->remove(image);
    impl_->pool->collect();
}

uint32_t Scene::latest_generation() const {
    return impl_->hierarchy.latest_generation();
}

std::shared_ptr<const scene::DrawState> Scene::draw_state(bool for_rays, uint64_t max_bvh_rows) const {
    impl_->publish();
    scene::ResourcePool& pool = *impl_->pool;
    if (for_rays) {
        impl_->space.cover_all(max_bvh_rows);
    } else if (!impl_->decals.empty()) {
        impl_->space.cover_decals(max_bvh_rows);
    }
    pool.occluders = for_rays || !impl_->decals.empty() ? &pool.bvh : nullptr;
    return impl_->pool;
}

}  // namespace bindery
