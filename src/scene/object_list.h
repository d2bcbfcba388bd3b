#pragma once

#include <optional>
#include <unordered_map>

#include "scene/hierarchy.h"

namespace bindery::scene {

/// Keeps DrawState's objects and deformers, and the placements of skinned meshes.
class ObjectList {
public:
    static constexpr uint64_t max_objects = 50'000'000;
    static constexpr uint64_t max_morph_weights = 50'000'000;

    struct Weights {
        uint32_t first = 0;             ///< In DrawState::morph_weights.
        std::span<const float> stored;  ///< Empty where the node draws no morphed mesh.
    };

    /// An object's deformer and its placement.
    struct Bent {
        uint32_t deformer;
        uint32_t placement;
    };

    /// Lists the meshes of `drawn`, which are the file's nodes in scene order. Throws ErrorCode::LimitExceeded.
    ObjectList(const asset::Model& model, std::span<const uint32_t> drawn, Hierarchy& hierarchy, DrawState& state);

    /// The mesh must outlive the list.
    void add(uint32_t slot, const asset::Mesh& mesh);
    /// Says whether the slot had objects. If so, it must stay hidden until `compact` has dropped them.
    bool remove(uint32_t slot);
    /// Drops removed objects if they outnumber the rest, and says whether it did.
    bool compact();

    void set_variant(std::optional<uint32_t> variant);
    /// Moves the placements of skinned meshes to where their first joints now are.
    void follow_joints();

    std::span<const Object> objects_at(uint32_t slot) const {
        const Range range = slot < ranges_.size() ? ranges_[slot] : Range{};
        return state_.objects.items().subspan(range.first, range.count);
    }
    /// The node whose mesh is drawn at a skinned mesh's own placement; `none` for any other placement.
    uint32_t skinned_node(uint32_t placement) const;
    /// The other way round.
    uint32_t skinned_placement(uint32_t node) const {
        const auto found = anchor_of_.find(node);
        return found == anchor_of_.end() ? none : found->second;
    }
    Weights weights(uint32_t node) const;
    /// Those of the file's nodes. The others never change their pose.
    std::span<const Bent> bent() const { return bent_; }

private:
    struct Range {
        uint32_t first = 0;
        uint32_t count = 0;
    };

    struct Anchor {
        uint32_t placement;
        uint32_t node;
        uint32_t joint;
    };

    /// Which of a mesh's primitives to list.
    enum class Parts { All, Skinned, Unskinned };

    void check_size(std::span<const uint32_t> drawn);
    void add_file_node(uint32_t node, Hierarchy& hierarchy);
    void add_skinned(uint32_t node, const Deformer& deformer, Hierarchy& hierarchy);
    Deformer add_weights(std::span<const float> weights);
    uint32_t add_deformer(const Deformer& deformer);
    void list(uint32_t slot, const asset::Mesh& mesh, Parts parts, uint32_t deformer);
    uint32_t material_of(const asset::Primitive& primitive) const;

    const asset::Model& model_;
    DrawState& state_;
    std::vector<Range> ranges_;                        ///< By placement.
    std::vector<const asset::Primitive*> primitives_;  ///< By object.
    std::vector<Anchor> anchors_;
    std::vector<Bent> bent_;
    std::unordered_map<uint32_t, uint32_t> anchor_of_;  ///< From a node to the placement of its skinned parts.
    std::unordered_map<uint32_t, Weights> weights_of_;
    /// Added nodes share these, so that adding and removing them leaves nothing behind.
    std::unordered_map<const asset::Mesh*, uint32_t> resting_deformers_;
    std::optional<uint32_t> variant_;
    size_t removed_ = 0;
};

}  // namespace bindery::scene
