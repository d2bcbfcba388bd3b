#pragma once

#include <deque>
#include <functional>
#include <span>
#include <vector>

#include "scene/draw_state.h"
#include "scene/style_bits.h"

namespace bindery::scene {

/// Whole subtrees, parents first, cut into batches. Batch 0 goes first; the others depend on it alone.
struct Sweep {
    std::vector<uint32_t> nodes;
    std::vector<uint32_t> ends;  ///< Of each batch in `nodes`.

    std::span<const uint32_t> batch(size_t index) const {
        const uint32_t begin = index == 0 ? 0 : ends[index - 1];
        return std::span(nodes).subspan(begin, ends[index] - begin);
    }
};

/// The forest of nodes, and the placements that follow from it. A node's slot is the index of its placement.
///
/// Slots hold the file's nodes, then helpers (a child for each instance, and bare placements), then added nodes.
/// Nothing here recurses. Callers pass only slots that are alive.
class Hierarchy {
public:
    /// Links the nodes; `roots` are those that are drawn. Nothing is placed before `place`.
    Hierarchy(const asset::Model& model, std::span<const uint32_t> roots, DrawState& state);

    size_t size() const { return nodes_.size(); }
    /// False for removed nodes and for helpers.
    bool is_node(uint32_t slot) const { return slot < size() && (nodes_[slot].flags & (removed | helper)) == 0; }
    bool is_helper(uint32_t slot) const { return slot < size() && (nodes_[slot].flags & helper) != 0; }
    uint32_t generation(uint32_t slot) const { return links_[slot].generation; }
    uint32_t parent(uint32_t slot) const { return nodes_[slot].parent; }
    /// A node's instances have consecutive slots.
    uint32_t first_instance(uint32_t slot) const { return links_[slot].first_child; }
    /// Of `none`, the roots that are drawn.
    std::vector<uint32_t> children(uint32_t parent) const;
    /// Whether this is a root that belongs to another scene.
    bool is_foreign_root(uint32_t slot) const { return (nodes_[slot].flags & foreign) != 0; }

    uint32_t add(uint32_t parent, const Transform& local);
    /// A slot outside the forest, whose placement the caller looks after.
    uint32_t add_bare_placement();
    /// Hides the subtree for good and returns its slots. They keep their last pose until `recycle`.
    std::vector<uint32_t> remove(uint32_t top);
    /// Lets `add` take a removed slot.
    void recycle(uint32_t slot) { free_.push_back(slot); }

    const Transform& local(uint32_t slot) const { return *nodes_[slot].local; }
    void set_local(uint32_t slot, const Transform& local);
    bool visible(uint32_t slot) const { return (nodes_[slot].flags & invisible) == 0; }
    void set_visible(uint32_t slot, bool visible);
    /// In the bits of Placement::flags.
    uint32_t style(uint32_t slot, StyleScope scope) const;
    void set_style(uint32_t slot, StyleScope scope, uint32_t style);
    /// Places all that the edits since the last call have moved.
    void update();

    /// Every slot of the forest in scene order, those of other scenes last.
    std::vector<uint32_t> preorder() const;
    /// The subtrees of these nodes, each slot once and after its parent.
    std::vector<uint32_t> subtrees(std::span<const uint32_t> tops);
    Sweep split(std::span<const uint32_t> preorder) const;
    /// Places the nodes of the sweep that were touched or whose parent moves. `pose(batch)` runs first for each batch,
    /// on the thread that places it, and may use the three calls below on that batch's nodes.
    void place(const Sweep& sweep, const std::function<void(size_t batch)>& pose = {});

    /// The node's own copy of its transform, which never moves in memory. Make it before the sweep.
    Transform& own_local(uint32_t slot);
    void touch(uint32_t slot) { nodes_[slot].flags |= stale; }
    void pose_visible(uint32_t slot, bool visible);

private:
    static constexpr uint8_t invisible = 1;
    static constexpr uint8_t foreign = 2;
    static constexpr uint8_t removed = 4;
    static constexpr uint8_t helper = 8;
    static constexpr uint8_t stale = 16;       ///< The placement is out of date.
    static constexpr uint8_t owns_local = 32;  ///< Otherwise `local` points into the model.
    static constexpr uint8_t has_matrix = 64;  ///< The model's matrix stands in for `local`.
    static constexpr uint8_t gathered = 128;   ///< Only within `subtrees`.

    /// What placing reads.
    struct Node {
        const Transform* local = nullptr;
        uint32_t parent = none;
        uint8_t flags = stale;
        uint16_t moved_in = 0;  ///< The latest round that changed the placement. A wrap costs only needless work.
    };

    /// What walking reads.
    struct Links {
        uint32_t first_child = none;
        uint32_t next = none;
        uint32_t previous = none;  ///< Of a first child, the last one.
        uint32_t depth = 0;
        uint32_t generation = 0;
    };

    struct Styles {
        uint32_t alone = 0;
        uint32_t subtree = 0;
        uint32_t passed = 0;  ///< What its children inherit.
    };

    void add_file_nodes();
    void link_roots(std::span<const uint32_t> roots);
    void measure_depths();
    uint32_t& first_child(uint32_t parent) { return parent == none ? first_root_ : links_[parent].first_child; }
    void link(uint32_t slot);
    void unlink(uint32_t slot);
    uint32_t grow();
    void queue(uint32_t slot);
    template <class Visit>
    void walk(uint32_t top, const Visit& visit) const;
    uint32_t inherit_style(uint32_t slot);
    void place_batch(std::span<const uint32_t> batch);

    const asset::Model& model_;
    decltype(DrawState::placements)& placements_;
    std::vector<Node> nodes_;
    std::vector<Links> links_;
    std::vector<Styles> styles_;  ///< Empty until a style is set.
    std::deque<Transform> own_locals_;
    std::vector<uint32_t> edited_;
    std::vector<uint32_t> free_;
    uint32_t first_root_ = none;
    uint16_t round_ = 0;
};

}  // namespace bindery::scene
