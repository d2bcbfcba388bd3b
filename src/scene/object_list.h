#pragma once

#include <unordered_map>
#include <unordered_set>

#include "scene/hierarchy.h"
#include "scene/resource_pool.h"
#include "scene/shared_poses.h"

namespace bindery::scene {

/// Maintains DrawState::objects, and the anchors of skinned meshes: the Instance that each has at its first joint.
class ObjectList {
public:
    static constexpr uint64_t max_objects = 50'000'000;
    static constexpr uint64_t max_morph_weights = 50'000'000;

    struct Weights {
        uint32_t first = 0;             ///< In DrawState::morph_weights.
        std::span<const float> stored;  ///< Empty where the node draws no morphed mesh.
    };

    /// An object's deformer and its instance.
    struct Deformed {
        uint32_t deformer;
        uint32_t instance;
    };

    ObjectList(ResourcePool& pool, Hierarchy& hierarchy) : pool_(pool), hierarchy_(hierarchy) {}

    /// Lists the meshes of `drawn`, which are the file's nodes in scene order. Throws ErrorCode::LimitExceeded, and has
    /// then listed none.
    void add_file(const FileSlots& file, ResourceSet& set, std::span<const uint32_t> drawn);
    /// Call it once the file's nodes have been removed.
    void remove_file(const FileSlots& file);

    /// The placeholder for removed objects. Call it before adding a model: its resources would otherwise come after the
    /// model's, and keep the arrays from shrinking.
    Object removed_object();

    void add(uint32_t slot, const OwnedMesh& mesh);
    void remove(uint32_t slot);
    /// Compacts the list's tail, if at least half of that is removed objects.
    void compact();

    /// The mesh that the node shows, if it has one.
    OwnedMesh mesh_of(uint32_t node, ResourceSet* file_set) const;
    /// `mesh` may be empty.
    void set_mesh(uint32_t node, const OwnedMesh& mesh);
    /// The objects of the node, its GPU instances and their anchors.
    std::vector<uint32_t> objects_of(uint32_t node) const;
    const asset::Primitive* primitive_of(uint32_t object) const { return primitives_[object]; }
    /// With `none`, the object has its primitive's material again. `set` is that of its mesh.
    void assign_material(uint32_t object, uint32_t material, const ResourceSet& set);
    /// Gives the node weights that no other shares. Returns true if those are new.
    bool separate_weights(uint32_t node, const OwnedMesh& mesh);
    /// Tells readers that these objects have another shape.
    void mark_reshaped(std::span<const uint32_t> objects);

    void set_variant(const FileSlots& file, ResourceSet& set, std::optional<uint32_t> variant);
    /// Moves the anchors to the current positions of their joints.
    void update_anchors();

    std::span<const Object> objects_at(uint32_t slot) const {
        const IndexRange range = range_of(slot);
        return pool_.objects.items().subspan(range.first, range.count);
    }
    /// The node of the skinned mesh with this anchor; `none` for a slot that is no anchor.
    uint32_t skinned_node(uint32_t instance) const;
    /// The other way round.
    uint32_t anchor_of(uint32_t node) const {
        const auto found = anchor_of_.find(node);
        return found == anchor_of_.end() ? none : found->second;
    }
    Weights weights(uint32_t node) const;
    /// The deformed meshes that an animation can change.
    std::span<const Deformed> deformed() const { return deformed_; }

private:
    struct Anchor {
        uint32_t instance;
        uint32_t node;
        uint32_t joint;
        uint32_t gpu_instance = none;  ///< The slot of one of the node's GPU instances.
    };

    /// What is made for a file's nodes while they are listed.
    struct FilePoses {
        SharedPoses shared;
        std::vector<Anchor> anchors;
        /// These two are by SharedPoses::weights_of, the second also by skin.
        std::map<uint32_t, uint32_t> morphs;
        std::map<std::pair<uint32_t, uint32_t>, uint32_t> skinned;
    };

    /// Which of a mesh's primitives to list.
    enum class Parts { All, Skinned, Unskinned };

    IndexRange range_of(uint32_t slot) const { return slot < ranges_.size() ? ranges_[slot] : IndexRange{}; }
    void check_size(const FileSlots& file, std::span<const uint32_t> drawn);
    void add_file_node(const FileSlots& file, ResourceSet& set, uint32_t node, FilePoses& poses);
    void add_skinned(const FileSlots& file, ResourceSet& set, uint32_t node, uint32_t morph, FilePoses& poses);
    Instance instance_of(const Anchor& anchor) const;
    void list(uint32_t slot, const OwnedMesh& mesh, Parts parts, uint32_t deformer);
    uint32_t material_of(const asset::Primitive& primitive, const ResourceSet& set) const;
    /// The node's slot, or those of its GPU instances.
    IndexRange slots_of(uint32_t node) const;
    void drop(uint32_t instance);
    std::optional<uint32_t> start_of_compaction() const;

    ResourcePool& pool_;
    Hierarchy& hierarchy_;
    std::vector<IndexRange> ranges_;                   ///< Of objects, by instance.
    std::vector<const asset::Primitive*> primitives_;  ///< By object.
    std::vector<Anchor> anchors_;                      ///< Sorted by `instance`.
    std::vector<Deformed> deformed_;
    std::unordered_map<uint32_t, uint32_t> anchor_of_;  ///< By the slot of a node or a GPU instance.
    std::unordered_map<uint32_t, Weights> weights_of_;
    /// For the slots that were given a mesh in code. It is empty where a file's was taken away.
    std::unordered_map<uint32_t, OwnedMesh> given_meshes_;
    std::unordered_set<uint32_t> separate_;  ///< The nodes that are known to share their weights with no other.
    /// In place of the primitives' own materials, by instance.
    std::map<std::pair<uint32_t, const asset::Primitive*>, uint32_t> assigned_;
    std::map<uint32_t, uint32_t> gaps_;  ///< The end of each range of removed objects, by its start.
    size_t removed_ = 0;
};

}  // namespace bindery::scene
