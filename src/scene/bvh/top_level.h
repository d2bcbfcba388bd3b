#pragma once

#include "scene/bounds_cache.h"
#include "scene/bvh/bottom_level.h"

namespace bindery::scene::bvh {

/// Keeps Bvh::top: a leaf for each object of triangles. Moving or hiding one refits its ancestors. Objects that were
/// added lately have a small tree of their own. All is built anew when that has grown or the boxes have become loose.
///
/// A leaf is open while it is visible but has no bottom tree for its present pose. Leaves are named by their rows.
class TopLevel {
public:
    TopLevel(const DrawState& state, const ObjectList& objects, BoundsCache& bounds, Bvh& bvh);

    /// The state must be published.
    void update();

    /// Appends the open leaves that overlap the bounds, each once, for the caller to `close`.
    void find_open(const Bounds& bounds, std::vector<uint32_t>& leaves);
    /// The leaves that have moved or changed pose since the last call, and are open. None if all may have.
    std::optional<std::vector<uint32_t>> take_opened();
    /// Gives the leaves their bottom trees.
    void close(std::span<const uint32_t> leaves);
    /// The first row of a visible leaf's bottom tree, which is built if need be.
    uint32_t bottom_of(uint32_t leaf);

private:
    using Leaf = std::array<Row, node_rows + instance_rows>;

    struct Link {
        uint32_t parent = none;
        float built_area = 0.0F;
        bool is_stale = false;  ///< Its box may no longer fit its children.
        bool is_open = false;   ///< It is, or may have below it, an open leaf.
    };

    Link& link(const Row* node) { return links_[(node - bvh_.top.items().data()) / 2]; }
    Link& link(uint32_t row) { return links_[row / 2]; }
    template <class Visit>
    void for_each_root(const Visit& visit) const;

    void rebuild();
    /// Replaces the rows from `first_row` on with a tree of the objects from `first_object` on.
    void build(uint32_t first_object, uint32_t first_row);
    void link_subtree(const Row* node, uint32_t parent);
    std::vector<uint32_t> changed_objects() const;
    void place(std::span<const uint32_t> objects);
    Leaf make_leaf(uint32_t index) const;
    void refit(const Row* node);
    void find_open(const Row* node, const Box& box, std::vector<uint32_t>& leaves);

    const DrawState& state_;
    const ObjectList& objects_;
    BoundsCache& bounds_;
    Bvh& bvh_;
    BottomLevel bottom_;

    std::vector<uint32_t> leaf_of_;       ///< By object; `none` for lines and points.
    std::vector<uint32_t> first_object_;  ///< By placement. ObjectList forgets those of removed nodes.
    std::vector<Link> links_;             ///< By half of a node's row.
    uint32_t main_objects_ = 0;           ///< What the main tree has; the rest is of the small one.
    uint32_t main_rows_ = 0;
    double looseness_ = 0.0;  ///< Summed over the nodes of the main tree.
    std::optional<std::vector<uint32_t>> opened_;
    std::optional<uint64_t> epoch_;
    PoseVersion seen_;
};

}  // namespace bindery::scene::bvh
