#include "scene/bvh/bottom_level.h"

#include <cmath>
#include <utility>

#include "base/parallel.h"
#include "base/text.h"
#include "scene/affine.h"
#include "scene/bvh/build.h"

namespace bindery::scene::bvh {
namespace {

constexpr LeafShape triangle_leaves{.most_items = 4, .rows_each = triangle_rows};
constexpr size_t triangle_grain = 8192;
/// Rows are counted in 32 bits, and a triangle takes at most seven.
constexpr uint64_t most_rows = uint64_t{1} << 31U;
constexpr uint64_t most_rows_each = triangle_rows + 2 * node_rows;
/// What a triangle takes with its share of the nodes, rounded up. Meshes need about 4.7 rows.
constexpr uint64_t expected_rows_each = triangle_rows + node_rows;

/// A build takes seconds and gigabytes, so its size is estimated from the triangle count beforehand.
void check_capacity(uint64_t used_rows, uint64_t new_triangles, uint64_t max_rows) {
    if (used_rows + new_triangles * most_rows_each > most_rows) {
        fail(ErrorCode::LimitExceeded, "rays or decals reach more than {} different triangles, which is the limit",
             most_rows / most_rows_each);
    }
    if (const uint64_t rows = used_rows + new_triangles * expected_rows_each; new_triangles > 0 && rows > max_rows) {
        fail(ErrorCode::LimitExceeded,
             "decals, shadow rays or traced paths reach {} different triangles, but this device's BVH has room for {}",
             rows / expected_rows_each, max_rows / expected_rows_each);
    }
}

/// The triangles of one object.
class Triangles {
public:
    Triangles(const DrawState& state, const Object& object, bool is_flat)
        : geometry_(*state.geometries[object.geometry]), positions_(posed_positions(state, object)) {
        const glm::mat3 linear(to_matrix(state.instances[object.instance]));
        for (Vec3& position : positions_) {
            position = is_flat ? linear * position : position;
            if (const Vec3 size = glm::abs(position); !(size.x + size.y + size.z < farthest)) {
                position = Vec3(0.0F);
            }
        }
    }

    std::vector<Row> build() const {
        std::vector<Item> items(geometry_.index_count / 3);
        parallel_for_each(items.size(), triangle_grain, [&](uint32_t triangle) {
            items[triangle].id = triangle;
            for (uint32_t i = 0; i < 3; ++i) {
                items[triangle].box.add(Box::of(corner(triangle, i)));
            }
        });
        std::vector<Row> rows = build_tree(items, triangle_leaves);
        refit(rows.data());
        return rows;
    }

    /// Writes the triangles into a tree, and fits its boxes to them.
    void refit(Row* node) const {
        if (is_leaf(node)) {
            fill_leaf(node);
            return;
        }
        if (length_of(node) > triangle_grain * triangle_rows) {
            std::vector<Row*> children;
            for_each_child(node, [&](Row* child) { children.push_back(child); });
            parallel_for_each(children.size(), 1, [&](size_t i) { refit(children[i]); });
        } else {
            for_each_child(node, [&](Row* child) { refit(child); });
        }
        Box box;
        for_each_child(node, [&](const Row* child) { box.add(box_of(child)); });
        set_box(node, box);
    }

private:
    const Vec3& corner(uint32_t triangle, uint32_t which) const {
        return positions_[geometry_.index(size_t{3} * triangle + which)];
    }

    // The box is padded, so that a ray along one of its faces is inside it.
    void fill_leaf(Row* node) const {
        Box box;
        for (Row* rows = node + node_rows; rows < node + length_of(node); rows += triangle_rows) {
            for (uint32_t i = 0; i < 3; ++i) {
                rows[i].xyz = corner(rows[0].w, i);
                box.add(Box::of(rows[i].xyz));
            }
        }
        const Vec4 size = glm::max(-box.low, box.high);
        const float padding = 0x1p-22F * std::max({size.x, size.y, size.z});
        set_box(node, {box.low - padding, box.high + padding});
    }

    const asset::Geometry& geometry_;
    std::vector<Vec3> positions_;
};

}  // namespace

std::optional<glm::dmat3> invert(const Instance& instance) {
    const glm::dmat3 linear(to_matrix(instance));
    const DVec3 squares(glm::dot(linear[0], linear[0]), glm::dot(linear[1], linear[1]), glm::dot(linear[2], linear[2]));
    const double volume = glm::determinant(linear);
    const bool is_moderate =
        std::min({squares.x, squares.y, squares.z}) > 1e-24 && squares.x + squares.y + squares.z < 1e24;
    // The axes may differ in length by any amount, but must not lie nearly in one plane.
    if (is_moderate && volume * volume > 1e-6 * squares.x * squares.y * squares.z) {
        return glm::inverse(linear);
    }
    return std::nullopt;
}

Instance tree_instance(const Instance& instance) {
    Instance result = instance;
    if (!invert(instance)) {
        result.rows = {Vec4(1, 0, 0, 0), Vec4(0, 1, 0, 0), Vec4(0, 0, 1, 0)};
        result.set_translation(instance.translation());
    }
    return result;
}

std::vector<uint32_t> BottomLevel::require(std::span<const uint32_t> objects, uint64_t max_rows) {
    std::vector<const Tree*> trees;
    std::vector<Job> jobs;
    uint64_t new_triangles = 0;
    for (const uint32_t index : objects) {
        const Object& object = state_.objects[index];
        const Key key = key_of(object);
        const auto [entry, is_new] = trees_.try_emplace(key);
        if (is_new || is_stale(key, entry->second)) {
            entry->second.posed = PoseVersion::of(state_);
            jobs.push_back({object, key, &entry->second});
            new_triangles += is_new ? state_.geometries[key.geometry]->index_count / 3 : 0;
        }
        trees.push_back(&entry->second);
    }
    check_capacity(rows_.size(), new_triangles, max_rows);
    parallel_for_each(jobs.size(), 1, [&](size_t i) { run(jobs[i]); });
    store(jobs);
    std::vector<uint32_t> roots(trees.size());
    std::ranges::transform(trees, roots.begin(), &Tree::root);
    return roots;
}

void BottomLevel::drop_own_trees() {
    if (std::exchange(has_own_trees_, false)) {
        rows_.resize(0);
        allocator_.clear();
        trees_.clear();
        rigid_.clear();
    }
}

void BottomLevel::drop_removed_models() {
    resource_watcher_.catch_up_with_edits(state_, [&](const ResourceRanges& gone) {
        auto entry = trees_.lower_bound({gone.geometries.first, 0, 0});
        for (; entry != trees_.end() && gone.geometries.contains(entry->first.geometry); entry = trees_.erase(entry)) {
            allocator_.release({entry->second.root, length_of(&rows_[entry->second.root])});
            if (entry->first.is_rigid()) {
                rigid_[entry->first.geometry] = none;
            }
        }
        rows_.fit(allocator_.size());
    });
}

BottomLevel::Key BottomLevel::key_of(const Object& object) const {
    return {object.geometry, object.deformer, invert(state_.instances[object.instance]) ? none : object.instance};
}

bool BottomLevel::is_stale(const Key& key, const Tree& tree) const {
    return (key.deformer != none && pose_changed(state_, state_.deformers[key.deformer], tree.posed)) ||
           (key.flat_instance != none && state_.instances.changed(key.flat_instance, tree.posed.instances));
}

void BottomLevel::run(Job& job) {
    const Triangles triangles(state_, job.object, job.key.flat_instance != none);
    if (const uint32_t root = job.tree->root; root != none) {
        triangles.refit(rows_.edit(root, length_of(&rows_[root])).data());
    } else {
        job.built = triangles.build();
    }
}

void BottomLevel::store(std::span<Job> jobs) {
    for (Job& job : jobs) {
        if (job.built.empty()) {
            continue;
        }
        job.tree->root = allocator_.take(job.built.size()).first;
        if (job.key.is_rigid()) {
            rigid_.resize(state_.geometries.size(), none);
            rigid_[job.key.geometry] = job.tree->root;
        } else {
            has_own_trees_ = true;
        }
    }
    rows_.fit(allocator_.size());
    for (const Job& job : jobs) {
        std::ranges::copy(job.built, rows_.edit(job.tree->root, job.built.size()).begin());
    }
}

}  // namespace bindery::scene::bvh
