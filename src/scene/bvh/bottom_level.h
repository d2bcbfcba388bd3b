#pragma once

#include <glm/ext/matrix_double3x3.hpp>
#include <map>
#include <optional>

#include "scene/bvh/bvh.h"
#include "scene/pose.h"
#include "scene/resource_watcher.h"

namespace bindery::scene::bvh {

/// The inverse of the transform's linear part. Nothing if that is singular, or too ill-conditioned for floats.
std::optional<glm::dmat3> invert(const Instance& instance);

/// The transform of an object's bottom-level tree. A singular one is baked into the tree, which leaves its translation.
Instance tree_instance(const Instance& instance);

/// Maintains Bvh::bottoms, the bottom-level trees (BLAS). All rigid objects of a geometry share a tree. A deformed
/// object's tree is built for its first pose, and refitted to later ones.
class BottomLevel {
public:
    BottomLevel(const DrawState& state, Bvh& bvh) : state_(state), rows_(bvh.bottoms) {}

    /// The first row of the tree for the geometry's rigid objects, or `none`.
    uint32_t rigid_root(uint32_t geometry) const { return geometry < rigid_.size() ? rigid_[geometry] : none; }
    /// Builds or refits these objects' trees as needed, on all cores, and returns the first row of each. Throws
    /// ErrorCode::LimitExceeded, before building any, if the trees would not fit in `max_rows`.
    std::vector<uint32_t> require(std::span<const uint32_t> objects, uint64_t max_rows);
    /// Frees all trees if any belongs to a single object. Call it when the object list has been rebuilt.
    void drop_own_trees();
    /// Frees the trees of removed models and updated geometries, so that later trees can reuse their rows.
    void drop_removed_models();

private:
    /// All that a tree's vertices depend on.
    struct Key {
        uint32_t geometry;
        uint32_t deformer;
        uint32_t flat_instance;

        bool is_rigid() const { return deformer == none && flat_instance == none; }
        auto operator<=>(const Key&) const = default;
    };

    struct Tree {
        uint32_t root = none;
        PoseVersion posed;
    };

    struct Job {
        Object object;
        Key key;
        Tree* tree;
        std::vector<Row> built;
    };

    Key key_of(const Object& object) const;
    bool is_stale(const Key& key, const Tree& tree) const;
    void run(Job& job);
    void store(std::span<Job> jobs);

    const DrawState& state_;
    decltype(Bvh::bottoms)& rows_;
    IndexAllocator allocator_{"rows of triangles"};
    ResourceWatcher resource_watcher_;
    std::map<Key, Tree> trees_;
    std::vector<uint32_t> rigid_;  ///< By geometry.
    bool has_own_trees_ = false;
};

}  // namespace bindery::scene::bvh
