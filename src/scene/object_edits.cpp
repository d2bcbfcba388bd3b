// Changes to the objects of one node: its mesh, its materials and its morph weights.

#include "scene/object_list.h"

namespace bindery::scene {

IndexRange ObjectList::slots_of(uint32_t node) const {
    const FileSlots* file = hierarchy_.file_at(node);
    const size_t count =
        file == nullptr ? 0 : file->model->detail_of(file->model->nodes[node - file->slots.first]).instances.size();
    return count == 0 ? IndexRange{node, 1}
                      : IndexRange{hierarchy_.first_gpu_instance(node), static_cast<uint32_t>(count)};
}

OwnedMesh ObjectList::mesh_of(uint32_t node, ResourceSet* file_set) const {
    if (const auto given = given_meshes_.find(slots_of(node).first); given != given_meshes_.end()) {
        return given->second;
    }
    const FileSlots* file = hierarchy_.file_at(node);
    const uint32_t index = file == nullptr ? none : file->model->nodes[node - file->slots.first].mesh;
    return index == none ? OwnedMesh() : pool_.mesh({file_set->meshes.first + index, file_set->generation});
}

void ObjectList::set_mesh(uint32_t node, const OwnedMesh& mesh) {
    // The mesh may be the node's present one, with no other use.
    if (mesh.set != nullptr) {
        ++mesh.set->uses;
    }
    const IndexRange slots = slots_of(node);
    remove(node);
    for (uint32_t slot = slots.first; slot < slots.end(); ++slot) {
        remove(slot);
        given_meshes_[slot] = {};
        if (mesh.set != nullptr) {
            add(slot, mesh);
        }
        pool_.instances.edit(slot);
    }
    pool_.end_use(mesh.set);
}

std::vector<uint32_t> ObjectList::objects_of(uint32_t node) const {
    std::vector<uint32_t> objects;
    const IndexRange slots = slots_of(node);
    for (uint32_t slot = slots.first; slot < slots.end(); ++slot) {
        for (const IndexRange range : {range_of(slot), range_of(anchor_of(slot))}) {
            for (uint32_t object = range.first; object < range.end(); ++object) {
                objects.push_back(object);
            }
        }
    }
    return objects;
}

void ObjectList::assign_material(uint32_t object, uint32_t material, const ResourceSet& set) {
    Object changed = pool_.objects[object];
    const std::pair key(changed.instance, primitives_[object]);
    if (material != none) {
        ++pool_.set_of_material(material)->uses;
    }
    if (const auto earlier = assigned_.extract(key)) {
        pool_.end_use(pool_.set_of_material(earlier.mapped()));
    }
    changed.material = material == none ? material_of(*primitives_[object], set) : assigned_[key] = material;
    pool_.objects.set(object, changed);
}

bool ObjectList::separate_weights(uint32_t node, const OwnedMesh& mesh) {
    if (!separate_.insert(node).second) {
        return false;
    }
    const Weights before = weights(node);
    const auto shares_them = [&](const auto& other) {
        return other.first != node && other.second.first == before.first;
    };
    if (!before.stored.empty() && std::ranges::none_of(weights_of_, shares_them)) {
        return false;
    }
    ResourceSet& set = *mesh.set;
    const auto own_deformer = [&](const asset::Skin* skin, const auto& make) {
        const auto [entry, is_new] = set.own_deformers.try_emplace({node, mesh.mesh, skin});
        return entry->second = is_new ? pool_.add_deformer(set, make()) : entry->second;
    };
    const uint32_t morph = own_deformer(nullptr, [&] { return pool_.add_weights(set, mesh.mesh->weights); });
    const uint32_t first = pool_.deformers[morph].first_weight;
    weights_of_[node] = {first, before.stored.empty() ? mesh.mesh->weights : before.stored};
    for (const uint32_t index : objects_of(node)) {
        const Object object = pool_.objects[index];
        if (object.deformer == none) {
            continue;
        }
        Deformer moved = pool_.deformers[object.deformer];
        moved.first_weight = first;
        const uint32_t deformer = own_deformer(moved.skin, [&] { return moved; });
        pool_.objects.edit(index).deformer = deformer;
        for (Deformed& each : before.stored.empty() ? std::span<Deformed>() : deformed_) {
            each.deformer = each.instance == object.instance ? deformer : each.deformer;
        }
    }
    return true;
}

// Bounds and the BVH measure an object again when its instance has changed.
void ObjectList::mark_reshaped(std::span<const uint32_t> objects) {
    for (const uint32_t index : objects) {
        pool_.instances.edit(pool_.objects[index].instance);
        if (pool_.objects[index].deformer != none) {
            pool_.objects.edit(index);
        }
    }
}

}  // namespace bindery::scene
