#include "scene/object_list.h"

#include <utility>

#include "base/parallel.h"
#include "base/text.h"

namespace bindery::scene {

ObjectList::ObjectList(const asset::Model& model, std::span<const uint32_t> drawn, Hierarchy& hierarchy,
                       DrawState& state)
    : model_(model), state_(state) {
    check_size(drawn);
    ranges_.resize(hierarchy.size());
    for (const uint32_t node : drawn) {
        if (model.nodes[node].mesh != none) {
            add_file_node(node, hierarchy);
        }
    }
}

// Nodes, primitives and instances multiply, so a small file can ask for any number of objects.
void ObjectList::check_size(std::span<const uint32_t> drawn) {
    uint64_t objects = 0;
    uint64_t weights = 0;
    for (const uint32_t index : drawn) {
        const asset::Node& node = model_.nodes[index];
        if (node.mesh != none) {
            const size_t instances = node.detail == none ? 0 : model_.node_details[node.detail].instances.size();
            objects += model_.meshes[node.mesh].primitives.size() * std::max<uint64_t>(instances, 1);
            weights += model_.meshes[node.mesh].weights.size();
        }
    }
    if (objects > max_objects) {
        fail(ErrorCode::LimitExceeded, "the scene shows {} primitives; the limit is {}", objects, max_objects);
    }
    if (weights > max_morph_weights) {
        fail(ErrorCode::LimitExceeded, "the scene has {} morph weights; the limit is {}", weights, max_morph_weights);
    }
    state_.objects.reserve(objects);
    primitives_.reserve(objects);
}

void ObjectList::add_file_node(uint32_t node, Hierarchy& hierarchy) {
    static const asset::NodeDetail plain;
    const asset::Node& source = model_.nodes[node];
    const asset::Mesh& mesh = model_.meshes[source.mesh];
    const asset::NodeDetail& detail = source.detail == none ? plain : model_.node_details[source.detail];

    Deformer morph;
    if (!mesh.weights.empty()) {
        const std::span stored = detail.weights.empty() ? mesh.weights : detail.weights;
        morph = add_weights(stored);
        weights_of_[node] = {morph.first_weight, stored};
    }
    const bool skinned = detail.skin != none && !model_.skins[detail.skin].joints.empty();
    if (skinned) {
        add_skinned(node, {&model_.skins[detail.skin], morph.first_weight, morph.weight_count}, hierarchy);
    }
    const uint32_t deformer = mesh.weights.empty() ? none : add_deformer(morph);
    const uint32_t first = detail.instances.empty() ? node : hierarchy.first_instance(node);
    for (uint32_t slot = first; slot < first + std::max<size_t>(detail.instances.size(), 1); ++slot) {
        list(slot, mesh, skinned ? Parts::Unskinned : Parts::All, deformer);
        if (deformer != none) {
            bent_.push_back({deformer, slot});
        }
    }
}

// Joints alone pose a skinned mesh, so instances of it would all coincide: it is listed once.
void ObjectList::add_skinned(uint32_t node, const Deformer& deformer, Hierarchy& hierarchy) {
    const uint32_t placement = hierarchy.add_bare_placement();
    anchors_.push_back({placement, node, deformer.skin->joints.front()});
    anchor_of_[node] = placement;
    bent_.push_back({add_deformer(deformer), placement});
    list(placement, model_.meshes[model_.nodes[node].mesh], Parts::Skinned, bent_.back().deformer);
}

Deformer ObjectList::add_weights(std::span<const float> weights) {
    const auto first = static_cast<uint32_t>(state_.morph_weights.size());
    for (const float weight : weights) {
        state_.morph_weights.push_back(weight);
    }
    return {.first_weight = first, .weight_count = static_cast<uint32_t>(weights.size())};
}

uint32_t ObjectList::add_deformer(const Deformer& deformer) {
    state_.deformers.push_back(deformer);
    return state_.deformers.size() - 1;
}

void ObjectList::list(uint32_t slot, const asset::Mesh& mesh, Parts parts, uint32_t deformer) {
    const auto first = static_cast<uint32_t>(primitives_.size());
    for (const asset::Primitive& primitive : mesh.primitives) {
        const asset::Geometry* geometry = state_.geometries[primitive.geometry];
        if (parts != Parts::All && geometry->influences.empty() == (parts == Parts::Skinned)) {
            continue;
        }
        const bool bent = deformer != none && (parts == Parts::Skinned || !geometry->morph_targets.empty());
        state_.objects.push_back({slot, primitive.geometry, material_of(primitive), bent ? deformer : none});
        primitives_.push_back(&primitive);
    }
    if (slot >= ranges_.size()) {
        ranges_.resize(size_t{slot} + 1);
    }
    const auto count = static_cast<uint32_t>(primitives_.size() - first);
    ranges_[slot] = {count == 0 ? 0 : first, count};
}

uint32_t ObjectList::material_of(const asset::Primitive& primitive) const {
    uint32_t material = primitive.material;
    for (const asset::Primitive::VariantMaterial& choice : primitive.variants) {
        material = choice.variant == variant_ ? choice.material : material;
    }
    // The default material follows the file's own.
    return material == none ? model_.materials.size() : material;
}

void ObjectList::add(uint32_t slot, const asset::Mesh& mesh) {
    uint32_t deformer = none;
    if (!mesh.weights.empty()) {
        const auto [entry, is_new] = resting_deformers_.try_emplace(&mesh);
        if (is_new) {
            entry->second = add_deformer(add_weights(mesh.weights));
        }
        deformer = entry->second;
    }
    list(slot, mesh, Parts::All, deformer);
}

bool ObjectList::remove(uint32_t slot) {
    const size_t before = removed_;
    const auto drop = [&](uint32_t placement) {
        if (placement < ranges_.size()) {
            removed_ += std::exchange(ranges_[placement], {}).count;
        }
    };
    drop(slot);
    if (const auto anchor = anchor_of_.find(slot); anchor != anchor_of_.end()) {
        drop(anchor->second);
    }
    return removed_ > before;
}

bool ObjectList::compact() {
    if (removed_ <= primitives_.size() - removed_) {
        return false;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < primitives_.size(); ++i) {
        const Object object = state_.objects[i];
        Range& range = ranges_[object.placement];
        if (range.count > 0) {
            range.first = std::min(range.first, kept);
            state_.objects.edit(kept) = object;
            primitives_[kept++] = primitives_[i];
        }
    }
    state_.objects.resize(kept);
    primitives_.resize(kept);
    removed_ = 0;
    ++state_.object_epoch;
    return true;
}

void ObjectList::set_variant(std::optional<uint32_t> variant) {
    if (std::exchange(variant_, variant) == variant) {
        return;
    }
    for (size_t i = 0; i < primitives_.size(); ++i) {
        Object object = state_.objects[i];
        object.material = material_of(*primitives_[i]);
        state_.objects.set(i, object);
    }
}

void ObjectList::follow_joints() {
    auto& placements = state_.placements;
    parallel_for(anchors_.size(), 2048, [&](size_t begin, size_t end) {
        for (const Anchor& anchor : std::span(anchors_).subspan(begin, end - begin)) {
            Placement placement{.rows = {Vec4(1, 0, 0, 0), Vec4(0, 1, 0, 0), Vec4(0, 0, 1, 0)},
                                .flags = placements[anchor.node].flags};
            placement.set_translation(placements[anchor.joint].translation());
            placements.set(anchor.placement, placement);
        }
    });
}

uint32_t ObjectList::skinned_node(uint32_t placement) const {
    const auto found = std::ranges::lower_bound(anchors_, placement, {}, &Anchor::placement);
    return found != anchors_.end() && found->placement == placement ? found->node : none;
}

ObjectList::Weights ObjectList::weights(uint32_t node) const {
    const auto found = weights_of_.find(node);
    return found == weights_of_.end() ? Weights{} : found->second;
}

}  // namespace bindery::scene
