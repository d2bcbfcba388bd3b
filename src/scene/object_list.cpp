#include "scene/object_list.h"

#include <utility>

#include "base/parallel.h"
#include "base/text.h"
#include "scene/affine.h"

namespace bindery::scene {
namespace {

const asset::Skin& skin_in_scene(const FileSlots& file, ResourceSet& set, uint32_t index) {
    const asset::Skin& stored = file.model->skins[index];
    if (file.slots.first == 0) {
        return stored;
    }
    const auto [entry, is_new] = set.skins.try_emplace(index, stored);
    for (uint32_t& joint : is_new ? entry->second.joints : std::span<uint32_t>()) {
        joint += file.slots.first;
    }
    return entry->second;
}

}  // namespace

void ObjectList::add_file(const FileSlots& file, ResourceSet& set, std::span<const uint32_t> drawn) {
    check_size(file, drawn);
    FilePoses poses{SharedPoses(*file.model, drawn, file.slots.first)};
    ranges_.resize(hierarchy_.size());
    for (const uint32_t node : drawn) {
        if (file.model->nodes[node - file.slots.first].mesh != none) {
            add_file_node(file, set, node, poses);
        }
    }
    anchors_.insert(std::ranges::lower_bound(anchors_, file.first_anchor, {}, &Anchor::instance), poses.anchors.begin(),
                    poses.anchors.end());
}

// Nodes, primitives and GPU instances multiply, so a small file can ask for any number of objects.
void ObjectList::check_size(const FileSlots& file, std::span<const uint32_t> drawn) {
    const asset::Model& model = *file.model;
    uint64_t objects = primitives_.size() - removed_;
    uint64_t weights = pool_.morph_weights.size();
    for (const uint32_t slot : drawn) {
        const asset::Node& node = model.nodes[slot - file.slots.first];
        if (node.mesh != none) {
            const size_t gpu_instances = model.detail_of(node).instances.size();
            objects += model.meshes[node.mesh].primitives.size() * std::max<uint64_t>(gpu_instances, 1);
            weights += model.meshes[node.mesh].weights.size();
        }
    }
    if (objects > max_objects) {
        fail(ErrorCode::LimitExceeded, "the scene shows {} primitives; the limit is {}", objects, max_objects);
    }
    if (weights > max_morph_weights) {
        fail(ErrorCode::LimitExceeded, "the scene has {} morph weights; the limit is {}", weights, max_morph_weights);
    }
    if (primitives_.empty()) {
        pool_.objects.reserve(objects);
        primitives_.reserve(objects);
    }
}

void ObjectList::add_file_node(const FileSlots& file, ResourceSet& set, uint32_t node, FilePoses& poses) {
    const asset::Model& model = *file.model;
    const asset::Node& source = model.nodes[node - file.slots.first];
    const asset::Mesh& mesh = model.meshes[source.mesh];
    const asset::NodeDetail& detail = model.detail_of(source);

    uint32_t morph = none;
    if (!mesh.weights.empty()) {
        const std::span<const float> stored = stored_weights(model, source);
        const auto [shared, is_new] = poses.morphs.try_emplace(poses.shared.weights_of(node - file.slots.first));
        morph = shared->second = is_new ? pool_.add_deformer(set, pool_.add_weights(set, stored)) : shared->second;
        weights_of_[node] = {pool_.deformers[morph].first_weight, stored};
    }
    const bool skinned = detail.skin != none && !model.skins[detail.skin].joints.empty();
    if (skinned) {
        add_skinned(file, set, node, morph, poses);
    }
    const uint32_t first = detail.instances.empty() ? node : hierarchy_.first_gpu_instance(node);
    for (uint32_t slot = first; slot < first + std::max<size_t>(detail.instances.size(), 1); ++slot) {
        list(slot, {&mesh, &set}, skinned ? Parts::Unskinned : Parts::All, morph);
        if (morph != none) {
            deformed_.push_back({morph, slot});
        }
    }
}

void ObjectList::add_skinned(const FileSlots& file, ResourceSet& set, uint32_t node, uint32_t morph, FilePoses& poses) {
    const asset::Node& source = file.model->nodes[node - file.slots.first];
    const asset::NodeDetail& detail = file.model->detail_of(source);
    const asset::Skin& skin = skin_in_scene(file, set, detail.skin);
    const auto add_anchor = [&](uint32_t gpu_instance) {
        const auto instance = static_cast<uint32_t>(file.first_anchor + poses.anchors.size());
        poses.anchors.push_back({instance, node, skin.joints.front(), gpu_instance});
        anchor_of_[gpu_instance == none ? node : gpu_instance] = instance;
        return instance;
    };
    const uint32_t anchor = add_anchor(none);
    const auto [shared, is_new] =
        poses.skinned.try_emplace({poses.shared.weights_of(node - file.slots.first), detail.skin});
    if (is_new) {
        const Deformer weights = morph == none ? Deformer() : pool_.deformers[morph];
        shared->second = pool_.add_deformer(set, {&skin, weights.first_weight, weights.weight_count, anchor});
    }
    for (uint32_t i = 0; i < std::max<size_t>(detail.instances.size(), 1); ++i) {
        const uint32_t instance =
            detail.instances.empty() ? anchor : add_anchor(hierarchy_.first_gpu_instance(node) + i);
        deformed_.push_back({shared->second, instance});
        list(instance, {&file.model->meshes[source.mesh], &set}, Parts::Skinned, shared->second);
    }
}

void ObjectList::remove_file(const FileSlots& file) {
    const auto is_its = [&](const auto& each) { return file.slots.contains(each.instance); };
    const auto has_weights = [](const asset::Mesh& mesh) { return !mesh.weights.empty(); };
    if (!file.model->skins.empty() || std::ranges::any_of(file.model->meshes, has_weights)) {
        std::erase_if(anchors_, is_its);
        std::erase_if(deformed_, is_its);
    }
    if (file.slots.end() >= ranges_.size()) {
        fit(ranges_, std::min<size_t>(ranges_.size(), file.slots.first));
    }
}

void ObjectList::list(uint32_t slot, const OwnedMesh& mesh, Parts parts, uint32_t deformer) {
    const auto first = static_cast<uint32_t>(primitives_.size());
    const uint32_t first_geometry = mesh.set->ranges.geometries.first;
    for (const asset::Primitive& primitive : mesh.mesh->primitives) {
        const uint32_t index = first_geometry + primitive.geometry;
        const asset::Geometry* geometry = pool_.geometries[index];
        if (parts != Parts::All && geometry->influences.empty() == (parts == Parts::Skinned)) {
            continue;
        }
        const bool deformed = deformer != none && (parts == Parts::Skinned || !geometry->morph_targets.empty());
        pool_.objects.push_back({slot, index, material_of(primitive, *mesh.set), deformed ? deformer : none});
        primitives_.push_back(&primitive);
    }
    if (slot >= ranges_.size()) {
        ranges_.resize(size_t{slot} + 1);
    }
    const auto count = static_cast<uint32_t>(primitives_.size() - first);
    ranges_[slot] = {count == 0 ? 0 : first, count};
}

uint32_t ObjectList::material_of(const asset::Primitive& primitive, const ResourceSet& set) const {
    uint32_t material = primitive.material;
    for (const asset::Primitive::VariantMaterial& choice : primitive.variants) {
        material = choice.variant == set.variant ? choice.material : material;
    }
    if (material != none) {
        return set.ranges.materials.first + material;
    }
    const asset::Geometry& geometry = *pool_.geometries[set.ranges.geometries.first + primitive.geometry];
    const bool is_bare =
        geometry.topology != Topology::Triangles && !geometry.attributes.normal && !geometry.attributes.color;
    return is_bare ? pool_.grey_material() : pool_.default_material;
}

void ObjectList::add(uint32_t slot, const OwnedMesh& mesh) {
    ResourceSet& set = *mesh.set;
    ++set.uses;
    given_meshes_[slot] = mesh;
    if (set.file) {
        set.mesh_users.insert(slot);
    }
    uint32_t deformer = none;
    if (!mesh.mesh->weights.empty()) {
        const auto [entry, is_new] = set.resting_deformers.try_emplace(mesh.mesh);
        if (is_new) {
            entry->second = pool_.add_deformer(set, pool_.add_weights(set, mesh.mesh->weights));
        }
        deformer = entry->second;
    }
    list(slot, mesh, Parts::All, deformer);
}

void ObjectList::remove(uint32_t slot) {
    drop(slot);
    weights_of_.erase(slot);
    if (const auto anchor = anchor_of_.extract(slot)) {
        drop(anchor.mapped());
    }
    separate_.erase(slot);
    if (const auto given = given_meshes_.extract(slot); given && given.mapped().set != nullptr) {
        given.mapped().set->mesh_users.erase(slot);
        pool_.end_use(given.mapped().set);
    }
}

Object ObjectList::removed_object() {
    if (pool_.nowhere == none) {
        pool_.nowhere = hierarchy_.add_detached_slot();
    }
    return {pool_.nowhere, pool_.no_geometry(), pool_.default_material};
}

void ObjectList::drop(uint32_t instance) {
    const IndexRange range = range_of(instance);
    if (range.count == 0) {
        return;
    }
    ranges_[instance] = {};
    for (auto entry = assigned_.lower_bound({instance, nullptr});
         entry != assigned_.end() && entry->first.first == instance; entry = assigned_.erase(entry)) {
        pool_.end_use(pool_.set_of_material(entry->second));
    }
    const Object removed = removed_object();
    std::ranges::fill(pool_.objects.edit(range.first, range.count), removed);
    removed_ += range.count;

    const auto following = gaps_.extract(range.end());
    const uint32_t end = following ? following.mapped() : range.end();
    const auto next = gaps_.lower_bound(range.first);
    if (next != gaps_.begin() && std::prev(next)->second == range.first) {
        std::prev(next)->second = end;
    } else {
        gaps_.emplace(range.first, end);
    }
}

// Models that are added and removed tend to be at the tail, so compacting only that leaves the other objects in place.
std::optional<uint32_t> ObjectList::start_of_compaction() const {
    if (2 * removed_ > primitives_.size()) {
        return gaps_.begin()->first;
    }
    constexpr int most_gaps_tried = 64;
    std::optional<uint32_t> start;
    size_t removed = 0;
    auto gap = gaps_.rbegin();
    for (int tried = 0; gap != gaps_.rend() && tried < most_gaps_tried; ++gap, ++tried) {
        removed += gap->second - gap->first;
        if (2 * removed >= primitives_.size() - gap->first) {
            start = gap->first;
        }
    }
    return start;
}

void ObjectList::compact() {
    const std::optional<uint32_t> start = start_of_compaction();
    if (!start) {
        return;
    }
    uint32_t kept = *start;
    for (uint32_t i = kept; i < primitives_.size(); ++i) {
        const Object object = pool_.objects[i];
        if (!pool_.is_removed(object)) {
            ranges_[object.instance].first = std::min(ranges_[object.instance].first, kept);
            pool_.objects.edit(kept) = object;
            primitives_[kept++] = primitives_[i];
        }
    }
    removed_ -= primitives_.size() - kept;
    gaps_.erase(gaps_.find(*start), gaps_.end());
    pool_.objects.fit(kept);
    fit(primitives_, kept);
    while (!pool_.object_cuts.empty() && pool_.object_cuts.back().second >= *start) {
        pool_.object_cuts.pop_back();
    }
    pool_.object_cuts.emplace_back(++pool_.object_epoch, *start);
}

void ObjectList::set_variant(const FileSlots& file, ResourceSet& set, std::optional<uint32_t> variant) {
    if (std::exchange(set.variant, variant) == variant) {
        return;
    }
    const auto apply_variant = [&](uint32_t slot) {
        const IndexRange range = range_of(slot);
        const auto given = given_meshes_.find(slot);
        if (given != given_meshes_.end() && given->second.set != &set) {
            return;
        }
        for (uint32_t i = range.first; i < range.end(); ++i) {
            Object object = pool_.objects[i];
            object.material =
                assigned_.contains({slot, primitives_[i]}) ? object.material : material_of(*primitives_[i], set);
            pool_.objects.set(i, object);
        }
    };
    for (uint32_t slot = file.slots.first; slot < file.slots.end(); ++slot) {
        apply_variant(slot);
    }
    std::ranges::for_each(set.mesh_users, apply_variant);
}

// Joints put a skinned mesh in world space. A GPU instance then applies its transform in its node's space, so the mesh
// moves as a rigid one at the same position would.
Instance ObjectList::instance_of(const Anchor& anchor) const {
    const auto& instances = pool_.instances;
    const DVec3 joint = instances[anchor.joint].translation();
    if (anchor.gpu_instance == none) {
        Instance instance{.rows = {Vec4(1, 0, 0, 0), Vec4(0, 1, 0, 0), Vec4(0, 0, 1, 0)},
                          .flags = instances[anchor.node].flags};
        instance.set_translation(joint);
        return instance;
    }
    const DMat4 node = to_matrix(instances[anchor.node]);
    const DMat4 move = glm::determinant(node) == 0.0
                           ? to_matrix(to_instance(to_affine(hierarchy_.local(anchor.gpu_instance))))
                           : to_matrix(instances[anchor.gpu_instance]) * glm::inverse(node);
    Instance instance = to_instance(to_affine(move));
    instance.set_translation(DVec3(move * glm::dvec4(joint, 1.0)));
    instance.flags = instances[anchor.gpu_instance].flags;
    return instance;
}

void ObjectList::update_anchors() {
    parallel_for_each(anchors_.size(), 2048,
                      [&](size_t i) { pool_.instances.set(anchors_[i].instance, instance_of(anchors_[i])); });
}

uint32_t ObjectList::skinned_node(uint32_t instance) const {
    const auto found = std::ranges::lower_bound(anchors_, instance, {}, &Anchor::instance);
    return found != anchors_.end() && found->instance == instance ? found->node : none;
}

ObjectList::Weights ObjectList::weights(uint32_t node) const {
    const auto found = weights_of_.find(node);
    return found == weights_of_.end() ? Weights{} : found->second;
}

}  // namespace bindery::scene
