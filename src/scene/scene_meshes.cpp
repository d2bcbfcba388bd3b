// Reading and editing meshes, and what a node shows of one.

#include <cmath>

#include "scene/scene_impl.h"

namespace bindery {
namespace {

const asset::Mesh& required(const scene::OwnedMesh& mesh, NodeId node) {
    if (mesh.mesh == nullptr) {
        fail(ErrorCode::InvalidArgument, "node {} has no mesh", node.index);
    }
    return *mesh.mesh;
}

}  // namespace

scene::OwnedMesh Scene::Impl::mesh_of(uint32_t slot) {
    const scene::FileSlots* file = hierarchy.file_at(slot);
    return objects.mesh_of(slot, file == nullptr ? nullptr : &models.at(file->serial).set);
}

MeshId Scene::mesh_of(NodeId node) const {
    return impl_->mesh_of(impl_->slot(node)).id;
}

void Scene::set_mesh(NodeId node, MeshId mesh) {
    const uint32_t slot = impl_->slot(node);
    impl_->objects.set_mesh(slot, mesh ? impl_->pool->mesh(mesh) : scene::OwnedMesh());
    impl_->restructure({&slot, 1});
    impl_->labels.reset();
    impl_->objects.compact();
    impl_->pool->collect();
}

MaterialId Scene::material_of(NodeId node, uint32_t part) const {
    const asset::Mesh& mesh = required(impl_->mesh_of(impl_->slot(node)), node);
    scene::check_part(mesh, part);
    for (const uint32_t object : impl_->objects.objects_of(node.index)) {
        if (impl_->objects.primitive_of(object) == &mesh.primitives[part]) {
            return impl_->pool->material_id(impl_->pool->objects[object].material);
        }
    }
    fail(ErrorCode::InvalidArgument, "node {} is only in its file's other scenes", node.index);
}

void Scene::assign_material(NodeId node, MaterialId material, std::optional<uint32_t> part) {
    const scene::OwnedMesh owned = impl_->mesh_of(impl_->slot(node));
    const asset::Mesh& mesh = required(owned, node);
    const uint32_t index = material ? impl_->pool->index_of(material) : Impl::none;
    if (part) {
        scene::check_part(mesh, *part);
    }
    for (const uint32_t object : impl_->objects.objects_of(node.index)) {
        if (!part || impl_->objects.primitive_of(object) == &mesh.primitives[*part]) {
            impl_->objects.assign_material(object, index, *owned.set);
        }
    }
    impl_->pool->collect();
}

std::vector<float> Scene::morph_weights(NodeId node) const {
    const scene::ObjectList::Weights weights = impl_->objects.weights(impl_->slot(node));
    if (weights.stored.empty()) {
        const asset::Mesh* mesh = impl_->mesh_of(node.index).mesh;
        return mesh == nullptr ? std::vector<float>() : mesh->weights;
    }
    const auto present = impl_->pool->morph_weights.items().subspan(weights.first, weights.stored.size());
    return {present.begin(), present.end()};
}

void Scene::set_morph_weights(NodeId node, std::span<const float> weights) {
    const uint32_t slot = impl_->slot(node);
    const scene::OwnedMesh owned = impl_->mesh_of(slot);
    const size_t targets = required(owned, node).weights.size();
    if (weights.size() != targets || !std::ranges::all_of(weights, [](float each) { return std::isfinite(each); })) {
        fail(ErrorCode::InvalidArgument, "found {} weights; expected a finite one for each of the {} morph targets",
             weights.size(), targets);
    }
    if (targets == 0) {
        return;
    }
    if (impl_->objects.separate_weights(slot, owned)) {
        // A clip plays shared weights for only one of their nodes.
        for (auto& [serial, model] : impl_->models) {
            model.forget_clip();
        }
    }
    std::ranges::copy(weights, impl_->pool->morph_weights.edit(impl_->objects.weights(slot).first, targets).begin());
    for (const uint32_t object : impl_->objects.objects_of(slot)) {
        impl_->pool->instances.edit(impl_->pool->objects[object].instance);
    }
}

std::vector<MeshPart> Scene::mesh(MeshId mesh) const {
    const scene::ResourcePool& pool = *impl_->pool;
    const scene::OwnedMesh owned = pool.mesh(mesh);
    const scene::ResourceRanges& ranges = owned.set->ranges;
    std::vector<MeshPart> parts;
    for (const asset::Primitive& primitive : owned.mesh->primitives) {
        parts.push_back(scene::part_of(*pool.geometries[ranges.geometries.first + primitive.geometry]));
        if (primitive.material != Impl::none) {
            parts.back().material = pool.material_id(ranges.materials.first + primitive.material);
        }
    }
    return parts;
}

void Scene::update_vertices(MeshId mesh, const VertexUpdate& update) {
    scene::ResourcePool& pool = *impl_->pool;
    scene::EditableGeometry* editable = pool.update_vertices(mesh, update);
    if (editable == nullptr) {
        return;
    }
    pool.objects.publish();
    if (std::exchange(editable->users_version, pool.objects.version()) != pool.objects.version()) {
        editable->users.clear();
        for (uint32_t index = 0; index < pool.objects.size(); ++index) {
            if (pool.geometries[pool.objects[index].geometry] == &editable->geometry()) {
                editable->users.push_back(index);
            }
        }
    }
    impl_->objects.mark_reshaped(editable->users);
}

}  // namespace bindery
