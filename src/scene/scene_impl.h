#pragma once

// The parts of a Scene. scene.cpp and the scene_*.cpp files each define one family of its calls.

#include <bindery/scene.h>

#include "scene/bounds_cache.h"
#include "scene/bvh/spatial_index.h"
#include "scene/framing/drawn_parts.h"
#include "scene/names.h"
#include "scene/paint/decal_stack.h"
#include "scene/paint/emitter_list.h"
#include "scene/placed_model.h"

namespace bindery {

struct Scene::Impl {
    static constexpr uint32_t none = asset::none;

    bool contains(NodeId node) const {
        return hierarchy.is_node(node.index) && hierarchy.generation(node.index) == node.generation;
    }
    /// These throw for an id that names nothing.
    uint32_t slot(NodeId node) const;
    std::vector<uint32_t> slots(std::span<const NodeId> nodes) const;
    scene::PlacedModel& model(ModelId id);

    NodeId id(uint32_t slot) const { return slot == none ? NodeId{} : NodeId{slot, hierarchy.generation(slot)}; }
    std::vector<NodeId> ids(std::span<const uint32_t> slots) const;

    /// `root` is the slot of its parent, or `none`.
    ModelId add_model(scene::ResourceSet& set, std::span<const uint32_t> roots, uint32_t root);
    /// Removes these subtrees, the models below them, and the model `serial`.
    void remove(std::span<const uint32_t> tops, uint32_t serial = none);
    void release_model(uint32_t serial);
    /// Call it when these nodes, which are sorted, gain a child or are removed.
    void restructure(std::span<const uint32_t> slots);
    /// Empty for a node without one.
    scene::OwnedMesh mesh_of(uint32_t slot);
    /// Brings the draw state up to date, and ends a round of its edits.
    void publish();
    /// Publishes, and lists the objects of these nodes and all below them.
    std::vector<uint32_t> objects_below(std::span<const NodeId> nodes);
    /// Of the scene, or of these nodes and all below them.
    scene::DrawnParts drawn_parts(std::optional<std::span<const NodeId>> nodes = {});

    std::shared_ptr<scene::ResourcePool> pool = std::make_shared<scene::ResourcePool>();
    scene::Hierarchy hierarchy{*pool};
    scene::ObjectList objects{*pool, hierarchy};
    scene::LightList lights{*pool};
    scene::NodeNames names{hierarchy};
    scene::BoundsCache bounds{*pool, objects};
    scene::ChunkBoxCache chunk_boxes;
    /// The latest answer of Scene::bounds, and the versions of the pose, the objects and the materials that it is for.
    std::optional<std::pair<std::tuple<scene::PoseVersion, uint64_t, uint64_t>, Bounds>> exact_bounds;
    std::map<uint32_t, scene::PlacedModel> models;  ///< By serial, which is ModelId::index.
    std::map<uint32_t, uint32_t> model_at_root;     ///< From a slot to a serial.
    /// For each node that `explode` has moved: its translation before, and after.
    std::vector<std::tuple<NodeId, DVec3, DVec3>> exploded;
    std::map<uint32_t, uint32_t> object_ids;              ///< Those that were set, by slot.
    std::shared_ptr<const scene::InstanceLabels> labels;  ///< Null once an edit has outdated them.
    bool has_new_parents = false;                         ///< Then a file's nodes may lie anywhere.
    uint32_t next_serial = 0;
    std::pair<uint64_t, uint64_t> anchors_seen;  ///< The versions of instances and flags that skinned meshes have seen.
    scene::PaintImages paint_images{*pool};
    scene::DecalStack decals{*pool, paint_images};
    scene::EmitterList emitters{*pool, paint_images};
    scene::SpatialIndex space{*pool, objects, bounds, pool->bvh};
};

}  // namespace bindery
