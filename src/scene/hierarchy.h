#pragma once

#include <deque>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "scene/draw_state.h"
#include "scene/style_bits.h"

namespace bindery::scene {

/// The order of a transform update: whole subtrees, parents first, in batches. Batch 0 runs first; the others depend
/// only on it, and run in parallel.
struct UpdateSchedule {
    std::vector<uint32_t> nodes;
    std::vector<uint32_t> ends;  ///< Of each batch in `nodes`.

    std::span<const uint32_t> batch(size_t index) const {
        const uint32_t begin = index == 0 ? 0 : ends[index - 1];
        return std::span(nodes).subspan(begin, ends[index] - begin);
    }
};

/// The slots of one model: the file's nodes, a helper child for each GPU instance, and then the anchors of skinned
/// meshes. Skins, channels and cameras refer to them, so none is reused until the whole model is removed.
struct FileSlots {
    const asset::Model* model = nullptr;
    uint32_t serial = 0;
    IndexRange slots;
    uint32_t first_anchor = 0;
    std::vector<uint32_t> tops;  ///< The nodes without a parent in the file, those of its other scenes last.
};

/// The scene graph, and the world transforms and flags that it gives DrawState::instances. A node's slot is its index
/// there. A helper is a slot that is no node: a GPU instance, or a skinned mesh's anchor. Nothing here recurses.
/// Callers pass only live slots.
class Hierarchy {
public:
    explicit Hierarchy(DrawState& state) : state_(state), instances_(state.instances) {}

    size_t size() const { return nodes_.size(); }
    /// False for removed nodes and for helpers.
    bool is_node(uint32_t slot) const { return slot < size() && !has(slot, removed | helper); }
    /// False for the nodes of a file's other scenes too.
    bool is_drawn_node(uint32_t slot) const { return slot < size() && !has(slot, removed | helper | in_other_scene); }
    bool is_helper(uint32_t slot) const { return slot < size() && has(slot, helper) && !has(slot, removed); }
    uint32_t generation(uint32_t slot) const { return styles_[slot].generation; }
    /// Each removal starts a generation, so a node that later reuses a slot has a generation above the current one.
    uint32_t latest_generation() const { return latest_generation_; }
    uint32_t parent(uint32_t slot) const { return nodes_[slot].parent; }
    /// A node's GPU instances have consecutive slots.
    uint32_t first_gpu_instance(uint32_t slot) const { return links_[slot].first_child; }
    /// For `none`, the roots that are drawn.
    std::vector<uint32_t> children(uint32_t parent) const;

    /// Whether neither the file's node nor any above it in that file has a sibling. It gives up on a long chain.
    bool holds_whole_file(uint32_t slot) const;

    /// Links a model's nodes below `parent`, which may be `none`. `roots` are the file's indices of those that are
    /// drawn. Call `update_file` next.
    const FileSlots& add_file(const asset::Model& model, uint32_t serial, std::span<const uint32_t> roots,
                              uint32_t parent);
    /// Computes the world transforms. Returns the nodes of the file's chosen scene, in scene order.
    std::vector<uint32_t> update_file(const FileSlots& file);
    /// Frees the slots, whose nodes must all have been removed.
    void remove_file(const FileSlots& file);
    /// Null for a slot that is of no model.
    const FileSlots* file_at(uint32_t slot) const;
    /// By their first slots.
    const std::map<uint32_t, FileSlots>& files() const { return files_; }

    uint32_t add(uint32_t parent, const Transform& local);
    /// A slot outside the scene graph, which stays hidden.
    uint32_t add_detached_slot();
    /// Removes the subtree and returns its slots. A file's nodes keep their last pose, as skins may refer to them.
    std::vector<uint32_t> remove(uint32_t top);

    /// `parent` may be `none`, and is not in the slot's subtree.
    void set_parent(uint32_t slot, uint32_t parent);

    /// Whether the file's matrix stands in for `local`, as it does until a transform is set.
    bool uses_matrix(uint32_t slot) const { return has(slot, has_matrix); }
    /// Call it after `set_local`, for a node that did.
    void use_matrix_again(uint32_t slot) { nodes_[slot].flags |= has_matrix; }
    const Transform& local(uint32_t slot) const { return *nodes_[slot].local; }
    void set_local(uint32_t slot, const Transform& local);
    bool visible(uint32_t slot) const { return !has(slot, invisible); }
    void set_visible(uint32_t slot, bool visible);
    /// In the bits of Instance::flags.
    uint32_t style(uint32_t slot, StyleScope scope) const;
    void set_style(uint32_t slot, StyleScope scope, uint32_t style);
    /// Hides all meshes except those of these subtrees. Without a list, it ends the isolation.
    void isolate(std::optional<std::vector<uint32_t>> tops);
    /// Applies the edits since the last call to DrawState::instances.
    void update();

    /// The subtrees of these nodes, each slot once and after its parent.
    std::vector<uint32_t> subtrees(std::span<const uint32_t> tops);
    UpdateSchedule split(std::span<const uint32_t> preorder) const;
    /// Updates the world transforms of the scheduled nodes that are dirty or whose parent moves. `pose(batch)` runs
    /// first for each batch, on the same thread, and may use the three calls below on that batch's nodes.
    void update_transforms(const UpdateSchedule& schedule, const std::function<void(size_t batch)>& pose = {});

    /// The node's own copy of its transform, whose address is stable. Call it once before the update starts.
    Transform& own_local(uint32_t slot);
    void mark_dirty(uint32_t slot) { nodes_[slot].flags |= stale; }
    void pose_visible(uint32_t slot, bool visible);

private:
    static constexpr uint16_t invisible = 1;
    static constexpr uint16_t in_other_scene = 2;  ///< It is only in its file's other scenes.
    static constexpr uint16_t removed = 4;
    static constexpr uint16_t helper = 8;
    static constexpr uint16_t stale = 16;         ///< The world transform is out of date.
    static constexpr uint16_t owns_local = 32;    ///< Otherwise `local` points into the model.
    static constexpr uint16_t has_matrix = 64;    ///< The model's matrix stands in for `local`.
    static constexpr uint16_t gathered = 128;     ///< Only within `subtrees`.
    static constexpr uint16_t stale_flags = 256;  ///< It is in a `reflagged_` list.
    static constexpr uint16_t isolated = 512;
    static constexpr uint16_t added = 1024;  ///< It was added in code.
    static constexpr uint16_t has_had_children = 2048;

    /// What a transform update reads.
    struct Node {
        const Transform* local = nullptr;
        uint32_t parent = none;
        uint16_t flags = removed;
        uint16_t moved_in = 0;  ///< The latest update that moved it. Wrapping around costs only needless work.
    };

    /// What a traversal reads.
    struct Links {
        uint32_t first_child = none;
        uint32_t next = none;
        uint32_t previous = none;  ///< Of a first child, the last one.
        uint32_t depth = 0;
    };

    /// What a style edit reads. Scattered edits are bound by cache misses, so the id's generation is here too.
    struct NodeStyle {
        uint32_t generation = 0;
        uint32_t own = 0;  ///< The node's own style, or a GPU instance's tint.
        uint32_t subtree = 0;
        uint32_t passed = 0;  ///< What its children inherit.
    };

    /// Instance::flags, except `mirrored`.
    struct Inherited {
        uint32_t flags = 0;
        bool passes_other_style = false;
    };

    bool has(uint32_t slot, uint16_t any_flags) const { return (nodes_[slot].flags & any_flags) != 0; }
    uint32_t& first_child(uint32_t parent) { return parent == none ? first_root_ : links_[parent].first_child; }
    uint32_t depth_below(uint32_t parent) const { return parent == none ? 0 : links_[parent].depth + 1; }
    void link(uint32_t slot);
    void unlink(uint32_t slot);
    void reset_slots(IndexRange range);
    void reset_instances(IndexRange range);
    void link_file_nodes(const FileSlots& file);
    void link_tops(FileSlots& file, std::span<const uint32_t> roots, uint32_t parent);
    Transform& copy_of(const Transform& local);
    /// Shallowest first, and then by slot.
    void sort_by_depth(std::vector<uint32_t>& slots) const;
    void queue(uint32_t slot);
    void update_batch(std::span<const uint32_t> batch);
    const DMat4& matrix_of(uint32_t slot) const;

    /// Changes one of a slot's two styles, and updates DrawState::styles.
    void replace_style(uint32_t& held, uint32_t style);
    void drop_styles(uint32_t slot);
    void queue_flags(uint32_t slot);
    Inherited inherit(uint32_t slot);
    bool reflag(uint32_t slot);
    void update_flags();

    /// Visits the subtree in preorder, skipping the descendants of a slot for which `visit` returns false.
    template <class Visit>
    void walk_while(uint32_t top, const Visit& visit) const {
        for (uint32_t slot = top;;) {
            if (visit(slot) && links_[slot].first_child != none) {
                slot = links_[slot].first_child;
                continue;
            }
            while (slot != top && links_[slot].next == none) {
                slot = nodes_[slot].parent;
            }
            if (slot == top) {
                return;
            }
            slot = links_[slot].next;
        }
    }

    template <class Visit>
    void walk(uint32_t top, const Visit& visit) const {
        walk_while(top, [&](uint32_t slot) {
            visit(slot);
            return true;
        });
    }

    DrawState& state_;
    decltype(DrawState::instances)& instances_;
    IndexAllocator allocator_{"nodes"};
    std::map<uint32_t, FileSlots> files_;
    std::vector<Node> nodes_;
    std::vector<Links> links_;
    std::vector<NodeStyle> styles_;
    std::deque<Transform> own_locals_;
    std::vector<Transform*> free_locals_;
    std::vector<uint32_t> edited_;
    std::vector<uint32_t> reflagged_parents_;
    std::vector<uint32_t> reflagged_leaves_;
    std::optional<std::vector<uint32_t>> isolated_;
    std::vector<uint32_t> free_;  ///< The slots of added nodes that were removed.
    uint32_t first_root_ = none;
    uint32_t first_generation_ = 0;  ///< Above that of any node whose slot went back to `allocator_`.
    uint32_t latest_generation_ = 0;
    uint32_t highlights_ = 0;
    uint32_t ghosts_ = 0;
    bool was_styled_ = false;
    uint16_t round_ = 0;
};

// During isolation, roots inherit the hidden state. A GPU instance takes its node's whole style, and keeps its own tint
// unless that style has a colour.
inline Hierarchy::Inherited Hierarchy::inherit(uint32_t slot) {
    constexpr uint32_t left_out = Instance::hidden | Instance::shines;
    const Node& node = nodes_[slot];
    const uint32_t above = node.parent != none ? instances_[node.parent].flags : isolated_ ? left_out : 0;
    Inherited result{.flags = above & left_out};
    if ((node.flags & (invisible | in_other_scene)) != 0) {
        result.flags = Instance::hidden;
    } else if ((node.flags & isolated) != 0 && result.flags == left_out) {
        result.flags = 0;
    }
    if (!was_styled_) {
        return result;
    }
    if ((node.flags & helper) != 0) {
        result.flags |= above & ~(left_out | Instance::mirrored);
        result.flags |= (above & Instance::colored) == 0 ? styles_[slot].own : 0;
        return result;
    }
    NodeStyle& styles = styles_[slot];
    const uint32_t passed = overlay_style(node.parent == none ? 0 : styles_[node.parent].passed, styles.subtree);
    result.passes_other_style = passed != styles.passed;
    result.flags |= overlay_style(passed, styles.own);
    styles.passed = passed;
    return result;
}

}  // namespace bindery::scene
