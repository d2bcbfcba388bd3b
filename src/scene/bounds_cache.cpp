#include "scene/bounds_cache.h"

#include <cmath>
#include <map>
#include <string_view>

#include "base/parallel.h"
#include "scene/affine.h"

namespace bindery::scene {
namespace {

constexpr uint32_t block_size = decltype(DrawState::instances)::block_size;

/// Adds the transformed box. A transform that has overflowed draws nothing, so it adds nothing.
inline void add_transformed(Bounds& to, const Instance& instance, const Bounds& box) {
    const DVec3 half = box.size() * 0.5;
    const auto extent_along = [&](const Vec4& row) {
        return std::abs(row.x) * half.x + std::abs(row.y) * half.y + std::abs(row.z) * half.z;
    };
    const DVec3 center = transform_point(instance, box.center());
    const DVec3 extent(extent_along(instance.rows[0]), extent_along(instance.rows[1]), extent_along(instance.rows[2]));
    const DVec3 max = center + extent;
    if (std::isfinite(max.x + max.y + max.z)) {
        to.add(Bounds{center - extent, max});
    }
}

/// The Minkowski sum.
Bounds sum(const Bounds& a, const Bounds& b) {
    return {a.min + b.min, a.max + b.max};
}

Bounds scaled(const Bounds& box, double factor) {
    return factor < 0.0 ? Bounds{box.max * factor, box.min * factor} : Bounds{box.min * factor, box.max * factor};
}

Bounds transform_vectors(const Bounds& displacements, const Mat4& matrix) {
    Affine linear = to_affine(DMat4(matrix));
    linear.translation = DVec3(0.0);
    Bounds result;
    add_transformed(result, to_instance(linear), displacements);
    return result;
}

std::vector<Bounds> measure_joints(const asset::Geometry& geometry, const asset::Skin& skin) {
    std::vector<Bounds> joints(skin.joints.size());
    for (const asset::Influences& set : geometry.influences) {
        for (uint32_t vertex = 0; vertex < geometry.vertex_count; ++vertex) {
            const Vec4 position(Vec3(geometry.attributes.position[vertex]), 1.0F);
            const Vec4 indices = set.joints[vertex];
            const Vec4 weights = set.weights[vertex];
            for (int i = 0; i < 4; ++i) {
                if (weights[i] != 0.0F) {
                    const auto joint = static_cast<size_t>(indices[i]);
                    joints[joint].add(DVec3(skin.inverse_bind_matrices[joint] * position));
                }
            }
        }
    }
    return joints;
}

std::string_view bind_pose(const asset::Skin* skin) {
    return skin == nullptr ? std::string_view() : as_text(std::span(skin->inverse_bind_matrices));
}

}  // namespace

BoundsCache::Target BoundsCache::measure_target(const asset::Geometry& geometry, const asset::Stream& displacements) {
    Target target;
    for (uint32_t vertex = 0; vertex < geometry.vertex_count; ++vertex) {
        const DVec3 displacement = displacements ? DVec3(displacements[vertex]) : DVec3(0.0);
        target.displacements.add(displacement);
        target.shape.add(DVec3(geometry.attributes.position[vertex]) + displacement);
    }
    return target;
}

BoundsCache::DeformBounds BoundsCache::measure_deform_bounds(const asset::Geometry& geometry, const asset::Skin* skin) {
    DeformBounds cached;
    for (const asset::Attributes& target : geometry.morph_targets) {
        cached.targets.push_back(measure_target(geometry, target.position));
    }
    const std::vector<Bounds> joints = skin != nullptr ? measure_joints(geometry, *skin) : std::vector<Bounds>();
    for (uint32_t joint = 0; joint < joints.size(); ++joint) {
        if (!joints[joint].empty()) {
            cached.joints.push_back({joint, joints[joint]});
        }
    }
    return cached;
}

// The characters of a crowd have separate skins but one bind pose, so their mesh is measured once.
void BoundsCache::measure_new_deformers() {
    std::map<std::pair<uint32_t, std::string_view>, std::shared_ptr<DeformBounds>> shared;
    std::vector<std::pair<Object, DeformBounds*>> unmeasured;
    state_.objects.for_each_changed_index(seen_objects_, [&](size_t index) {
        const Object& object = state_.objects[index];
        if (object.deformer == none || deform_bounds_.contains(key_of(object))) {
            return;
        }
        auto& cached = shared[{object.geometry, bind_pose(state_.deformers[object.deformer].skin)}];
        if (!cached) {
            cached = std::make_shared<DeformBounds>();
            unmeasured.emplace_back(object, cached.get());
        }
        deform_bounds_[key_of(object)] = cached;
    });
    parallel_for_each(unmeasured.size(), 1, [&](size_t i) {
        const auto& [object, cached] = unmeasured[i];
        *cached = measure_deform_bounds(*state_.geometries[object.geometry], state_.deformers[object.deformer].skin);
    });
}

std::vector<uint32_t> BoundsCache::changed_blocks() const {
    std::vector<uint32_t> changed;
    state_.instances.for_each_change(seen_.instances, [&](size_t begin, size_t end) {
        for (size_t slot = begin; slot < end; slot += block_size) {
            changed.push_back(slot / block_size);
        }
    });
    const size_t moved = changed.size();
    for (const ObjectList::Deformed& deformed : objects_.deformed()) {
        const uint32_t block = deformed.instance / block_size;
        const bool listed = state_.instances.changed(deformed.instance, seen_.instances) ||
                            (!changed.empty() && changed.back() == block);
        if (!listed && pose_changed(state_, state_.deformers[deformed.deformer], seen_)) {
            changed.push_back(block);
        }
    }
    if (changed.size() > moved) {
        std::sort(changed.begin(), changed.end());
        changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
    }
    return changed;
}

// A skinned vertex is a weighted mean of its positions under each joint, so the union of the joints' boxes bounds it.
Bounds BoundsCache::measure_deformed(const Object& object) const {
    const Deformer& deformer = state_.deformers[object.deformer];
    const DeformBounds& cached = *deform_bounds_.at(key_of(object));
    Bounds morph{DVec3(0.0), DVec3(0.0)};
    Bounds shapes = morph;
    double rest_weight = 1.0;
    for (size_t target = 0; target < cached.targets.size(); ++target) {
        const float weight = state_.morph_weights[deformer.first_weight + target];
        morph = sum(morph, scaled(cached.targets[target].displacements, weight));
        shapes = sum(shapes, scaled(cached.targets[target].shape, weight));
        rest_weight -= weight;
    }
    Bounds bounds;
    if (deformer.skin == nullptr) {
        // Intersect two bounds: one is tight for small displacements, the other for a blend of whole shapes.
        const Bounds& rest = state_.geometries[object.geometry]->bounds;
        const Bounds displaced = sum(rest, morph);
        const Bounds blended = sum(scaled(rest, rest_weight), shapes);
        add_transformed(bounds, state_.instances[object.instance],
                        {glm::max(displaced.min, blended.min), glm::min(displaced.max, blended.max)});
    }
    for (const auto& [joint, box] : cached.joints) {
        const Mat4& inverse_bind = deformer.skin->inverse_bind_matrices[joint];
        add_transformed(bounds, state_.instances[deformer.skin->joints[joint]],
                        cached.targets.empty() ? box : sum(box, transform_vectors(morph, inverse_bind)));
    }
    if (deformer.skin == nullptr || object.instance == deformer.anchor || bounds.empty()) {
        return bounds;
    }
    // A GPU instance transforms the posed mesh once more.
    const DVec3 anchor = state_.instances[deformer.anchor].translation();
    Bounds moved;
    add_transformed(moved, state_.instances[object.instance], {bounds.min - anchor, bounds.max - anchor});
    return moved;
}

Bounds BoundsCache::measure(const Object& object) const {
    if (object.deformer != none) {
        return measure_deformed(object);
    }
    Bounds bounds;
    add_transformed(bounds, state_.instances[object.instance], state_.geometries[object.geometry]->bounds);
    return bounds;
}

[[gnu::flatten]] BoxTree::Block BoundsCache::measure_block(uint32_t block) const {
    Bounds shown;
    Bounds hidden;
    const size_t first = size_t{block} * block_size;
    for (size_t slot = first; slot < std::min(first + block_size, state_.instances.size()); ++slot) {
        const bool is_hidden = (state_.instances[slot].flags & Instance::hidden) != 0;
        for (const Object& object : objects_.objects_at(slot)) {
            if (const Bounds bounds = measure(object); is_hidden) {
                hidden.add(bounds);
            } else {
                shown.add(bounds);
            }
        }
    }
    hidden.add(shown);
    return {.shown = shown, .all = hidden};
}

void BoundsCache::measure_blocks(std::span<const uint32_t> blocks) {
    // A block of skinned meshes is as much work as dozens of others.
    boxes_.measure(blocks, objects_.deformed().size() > block_size ? 2 : 64,
                   [this](uint32_t block) { return measure_block(block); });
}

void BoundsCache::prepare() {
    resource_watcher_.catch_up_with_edits(state_, [&](const ResourceRanges& gone) {
        std::erase_if(deform_bounds_, [&](const auto& entry) { return gone.geometries.contains(entry.first >> 32U); });
    });
    if (!state_.deformers.empty() && seen_objects_ != state_.objects.version()) {
        measure_new_deformers();
    }
    seen_objects_ = state_.objects.version();
}

const Bounds& BoundsCache::update() {
    if (PoseVersion::of(state_) == seen_) {
        return boxes_.total();
    }
    prepare();
    boxes_.resize((state_.instances.size() + block_size - 1) / block_size);
    if (const auto toggled = state_.toggled.since(seen_.toggles)) {
        for (const uint32_t slot : *toggled) {
            boxes_.mark_dirty(slot / block_size);
        }
    } else {
        boxes_.mark_all_dirty();
    }
    measure_blocks(changed_blocks());
    // Measure the outermost dirty blocks first: the others then usually lie inside the total, and can be skipped.
    for (int round = 0; round < 4; ++round) {
        measure_blocks(boxes_.outermost());
    }
    measure_blocks(boxes_.dirty_outside());
    seen_ = PoseVersion::of(state_);
    return boxes_.total();
}

}  // namespace bindery::scene
