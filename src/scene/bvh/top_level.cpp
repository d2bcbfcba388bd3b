#include "scene/bvh/top_level.h"

#include <bit>
#include <cmath>
#include <utility>

#include "base/parallel.h"
#include "scene/bvh/build.h"

namespace bindery::scene::bvh {
namespace {

constexpr size_t object_grain = 1024;
/// In a leaf, the row that names its bottom tree.
constexpr uint32_t bottom_row = node_rows + instance_rows - 1;

static_assert(sizeof(Placement) == instance_rows * sizeof(Row));

/// The median of some of the centres, which a few distant objects do not move.
DVec3 middle_of(std::span<const Bounds> all) {
    std::vector<DVec3> centres;
    for (size_t i = 0; i < all.size(); i += 1 + all.size() / 512) {
        if (const DVec3 centre = all[i].center(); glm::length(centre) < farthest) {
            centres.push_back(centre);
        }
    }
    DVec3 middle(0.0);
    for (int axis = 0; axis < 3 && !centres.empty(); ++axis) {
        const auto median = centres.begin() + centres.size() / 2;
        std::ranges::nth_element(centres, median, {}, [&](const DVec3& centre) { return centre[axis]; });
        middle[axis] = (*median)[axis];
    }
    return middle;
}

/// How far a node has outgrown the area that it was built with. It is capped, so that one stray object counts little.
double looseness(const Box& box, double built_area) {
    constexpr double most = 8.0;
    return box.area() <= built_area ? 0.0 : std::min(box.area() / built_area - 1.0, most);
}

bool is_shown(const Placement& placement) {
    const auto is_zero = [](const Vec4& row) { return Vec3(row) == Vec3(0.0F); };
    return (placement.flags & Placement::hidden) == 0 && !std::ranges::all_of(placement.rows, is_zero);
}

}  // namespace

TopLevel::TopLevel(const DrawState& state, const ObjectList& objects, BoundsCache& bounds, Bvh& bvh)
    : state_(state), objects_(objects), bounds_(bounds), bvh_(bvh), bottom_(state, bvh) {
    bvh.bottoms.resize(0);
}

template <class Visit>
void TopLevel::for_each_root(const Visit& visit) const {
    const std::span rows = bvh_.top.items();
    for_each_tree(rows.data(), rows.data() + rows.size(), visit);
}

void TopLevel::update() {
    bounds_.prepare();
    const size_t count = state_.objects.size();
    if (epoch_ != state_.object_epoch) {
        bottom_.drop_own_trees();
        rebuild();
    } else if (count - main_objects_ > 4.0 * std::sqrt(main_objects_)) {
        rebuild();
    } else {
        if (seen_ != PoseVersion::of(state_)) {
            place(changed_objects());
        }
        if (looseness_ > main_objects_) {
            rebuild();
        } else if (count > leaf_of_.size()) {
            build(main_objects_, main_rows_);
        }
    }
    epoch_ = state_.object_epoch;
    seen_ = PoseVersion::of(state_);
}

void TopLevel::rebuild() {
    opened_.reset();
    first_object_.clear();
    main_rows_ = 0;
    build(0, 0);
    main_objects_ = state_.objects.size();
    main_rows_ = bvh_.top.size();
    looseness_ = 0.0;
}

// Hidden objects are built in where they are, so that showing them is no more than a refit.
void TopLevel::build(uint32_t first_object, uint32_t first_row) {
    leaf_of_.resize(first_object);
    leaf_of_.resize(state_.objects.size(), none);
    first_object_.resize(state_.placements.size(), none);
    std::vector<uint32_t> objects;
    for (uint32_t index = first_object; index < state_.objects.size(); ++index) {
        const Object& object = state_.objects[index];
        first_object_[object.placement] = std::min(first_object_[object.placement], index);
        if (state_.geometries[object.geometry]->topology == Topology::Triangles) {
            objects.push_back(index);
        }
    }
    std::vector<Bounds> bounds(objects.size());
    parallel_for(objects.size(), object_grain, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            bounds[i] = bounds_.measure(state_.objects[objects[i]]);
        }
    });
    if (first_row == 0) {
        bvh_.anchor = middle_of(bounds);
    }
    std::vector<Item> items(objects.size());
    for (size_t i = 0; i < items.size(); ++i) {
        items[i] = {bounds[i].empty() ? Box::of(Vec3(0.0F)) : Box::around(bounds[i], bvh_.anchor), objects[i]};
    }
    const std::vector<Row> rows = build_tree(items, {.rows_each = instance_rows});
    bvh_.top.resize(first_row + rows.size());
    std::ranges::copy(rows, bvh_.top.edit(first_row, rows.size()).begin());
    links_.resize(bvh_.top.size() / 2);
    if (!rows.empty()) {
        link_subtree(&bvh_.top[first_row], none);
    }
    if (opened_) {
        std::erase_if(*opened_, [&](uint32_t leaf) { return leaf >= first_row; });
    }
    place(objects);
}

void TopLevel::link_subtree(const Row* node, uint32_t parent) {
    const auto row = static_cast<uint32_t>(node - bvh_.top.items().data());
    link(row) = {parent, static_cast<float>(std::min<double>(box_of(node).area(), farthest))};
    if (is_leaf(node)) {
        leaf_of_[id_of(node)] = row;
    } else {
        for_each_child(node, [&](const Row* child) { link_subtree(child, row); });
    }
}

std::vector<uint32_t> TopLevel::changed_objects() const {
    std::vector<uint32_t> changed;
    const auto add = [&](uint32_t placement) {
        uint32_t index = placement < first_object_.size() ? first_object_[placement] : none;
        for (; index < leaf_of_.size() && state_.objects[index].placement == placement; ++index) {
            if (leaf_of_[index] != none) {
                changed.push_back(index);
            }
        }
    };
    state_.placements.for_each_change(seen_.placements, [&](size_t begin, size_t end) {
        for (size_t placement = begin; placement < end; ++placement) {
            add(placement);
        }
    });
    for (const ObjectList::Bent& bent : objects_.bent()) {
        if (!state_.placements.changed(bent.placement, seen_.placements) &&
            pose_changed(state_, state_.deformers[bent.deformer], seen_)) {
            add(bent.placement);
        }
    }
    return changed;
}

void TopLevel::place(std::span<const uint32_t> objects) {
    parallel_for(objects.size(), object_grain, [&](size_t begin, size_t end) {
        for (const uint32_t index : objects.subspan(begin, end - begin)) {
            const Leaf leaf = make_leaf(index);
            const uint32_t row = leaf_of_[index];
            if (!std::equal(leaf.begin(), leaf.end(), &bvh_.top[row])) {
                std::ranges::copy(leaf, bvh_.top.edit(row, leaf.size()).begin());
                link(row).is_stale = true;
                link(row).is_open = !box_of(leaf.data()).empty() && leaf[bottom_row].w == none;
            }
        }
    });
    for (const uint32_t index : objects) {
        Link& leaf = link(leaf_of_[index]);
        if (!std::exchange(leaf.is_stale, false)) {
            continue;
        }
        for (uint32_t row = leaf.parent; row != none && !link(row).is_stale; row = link(row).parent) {
            link(row).is_stale = true;
        }
        if (leaf.is_open && opened_) {
            opened_->push_back(leaf_of_[index]);
        }
    }
    if (opened_ && opened_->size() > 2 * leaf_of_.size()) {
        opened_.reset();
    }
    for_each_root([&](const Row* root) { refit(root); });
}

TopLevel::Leaf TopLevel::make_leaf(uint32_t index) const {
    const Object& object = state_.objects[index];
    const Placement& placement = state_.placements[object.placement];
    const Box box = is_shown(placement) ? Box::around(bounds_.measure(object), bvh_.anchor) : Box{};
    Placement instance{.rows = {Vec4(0.0F), Vec4(0.0F), Vec4(0.0F)}, .translation_rest = Vec3(0.0F), .flags = none};
    if (!box.empty()) {
        const std::optional<glm::dmat3> inverse = invert(placement);
        const glm::dmat3 rows = glm::transpose(inverse.value_or(glm::dmat3(1.0)));
        instance.rows = {Vec4(rows[0], 0.0F), Vec4(rows[1], 0.0F), Vec4(rows[2], 0.0F)};
        instance.set_translation(placement.translation());
        instance.flags = inverse && object.deformer == none ? bottom_.rigid_root(object.geometry) : none;
    }
    Leaf leaf{Row{box.low, node_rows + instance_rows}, Row{box.high, index}};
    std::ranges::copy(std::bit_cast<std::array<Row, instance_rows>>(instance), leaf.begin() + node_rows);
    return leaf;
}

void TopLevel::refit(const Row* node) {
    Link& own = link(node);
    if (!std::exchange(own.is_stale, false)) {
        return;
    }
    Box box;
    own.is_open = false;
    for_each_child(node, [&](const Row* child) {
        refit(child);
        box.add(box_of(child));
        own.is_open = own.is_open || link(child).is_open;
    });
    const size_t row = node - bvh_.top.items().data();
    if (row < main_rows_) {
        looseness_ += looseness(box, own.built_area) - looseness(box_of(node), own.built_area);
    }
    bvh_.top.set(row, {box.low, length_of(node)});
    bvh_.top.set(row + 1, {box.high, interior});
}

void TopLevel::find_open(const Bounds& bounds, std::vector<uint32_t>& leaves) {
    const Box box = Box::around(bounds, bvh_.anchor);
    for_each_root([&](const Row* root) { find_open(root, box, leaves); });
}

void TopLevel::find_open(const Row* node, const Box& box, std::vector<uint32_t>& leaves) {
    Link& own = link(node);
    if (!own.is_open || !box.overlaps(box_of(node))) {
        return;
    }
    own.is_open = false;
    if (is_leaf(node)) {
        leaves.push_back(leaf_of_[id_of(node)]);
        return;
    }
    for_each_child(node, [&](const Row* child) {
        find_open(child, box, leaves);
        own.is_open = own.is_open || link(child).is_open;
    });
}

std::optional<std::vector<uint32_t>> TopLevel::take_opened() {
    std::optional<std::vector<uint32_t>> opened = std::exchange(opened_, std::vector<uint32_t>());
    if (opened) {
        std::erase_if(*opened, [&](uint32_t leaf) { return !link(leaf).is_open; });
    }
    return opened;
}

void TopLevel::close(std::span<const uint32_t> leaves) {
    std::vector<uint32_t> objects(leaves.size());
    std::ranges::transform(leaves, objects.begin(), [&](uint32_t leaf) { return id_of(&bvh_.top[leaf]); });
    const std::vector<uint32_t> roots = bottom_.require(objects);
    for (size_t i = 0; i < leaves.size(); ++i) {
        bvh_.top.edit(leaves[i] + bottom_row).w = roots[i];
        link(leaves[i]).is_open = false;
    }
}

uint32_t TopLevel::bottom_of(uint32_t leaf) {
    if (link(leaf).is_open) {
        close({&leaf, 1});
    }
    return bvh_.top[leaf + bottom_row].w;
}

}  // namespace bindery::scene::bvh
