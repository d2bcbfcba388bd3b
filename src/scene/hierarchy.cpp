#include "scene/hierarchy.h"

#include "base/parallel.h"
#include "scene/affine.h"

namespace bindery::scene {
namespace {

/// About ten microseconds of work.
constexpr size_t batch_size = 256;
/// Below this many nodes, waking other threads costs more than it saves.
constexpr size_t smallest_split = 2048;

}  // namespace

void Hierarchy::link(uint32_t slot) {
    uint32_t& first = first_child(parent(slot));
    links_[slot].next = none;
    if (first == none) {
        first = slot;
        if (parent(slot) != none) {
            nodes_[parent(slot)].flags |= has_had_children;
        }
    } else {
        links_[slot].previous = links_[first].previous;
        links_[links_[slot].previous].next = slot;
    }
    links_[first].previous = slot;
}

void Hierarchy::unlink(uint32_t slot) {
    uint32_t& first = first_child(parent(slot));
    const Links links = links_[slot];
    links_[links.next == none ? first : links.next].previous = links.previous;
    (slot == first ? first : links_[links.previous].next) = links.next;
}

std::vector<uint32_t> Hierarchy::children(uint32_t parent) const {
    std::vector<uint32_t> found;
    const uint32_t first = parent == none ? first_root_ : links_[parent].first_child;
    for (uint32_t slot = first; slot != none; slot = links_[slot].next) {
        if (!has(slot, helper) && (!has(slot, in_other_scene) || (parent != none && has(parent, in_other_scene)))) {
            found.push_back(slot);
        }
    }
    return found;
}

void Hierarchy::reset_slots(IndexRange range) {
    nodes_.resize(allocator_.size());
    links_.resize(size());
    std::fill_n(links_.begin() + range.first, range.count, Links{});
    styles_.resize(size());
    std::fill_n(styles_.begin() + range.first, range.count, NodeStyle{.generation = first_generation_});
}

// They are marked as changed even if their values end up the same, since they now belong to other objects.
void Hierarchy::reset_instances(IndexRange range) {
    const size_t reused = std::min<size_t>(range.count, instances_.size() - range.first);
    std::ranges::fill(instances_.edit(range.first, reused), Instance{});
    instances_.fit(allocator_.size());
}

uint32_t Hierarchy::add_detached_slot() {
    const IndexRange range = allocator_.take(1);
    reset_slots(range);
    reset_instances(range);
    return range.first;
}

uint32_t Hierarchy::add(uint32_t parent, const Transform& local) {
    if (free_.empty()) {
        free_.push_back(add_detached_slot());
    }
    const uint32_t slot = free_.back();
    free_.pop_back();
    nodes_[slot] = {.local = &copy_of(local), .parent = parent, .flags = added | owns_local};
    nodes_[slot].flags |= parent != none && has(parent, in_other_scene) ? in_other_scene : 0;
    links_[slot].first_child = none;
    links_[slot].depth = depth_below(parent);
    styles_[slot] = {.generation = generation(slot)};
    reset_instances({slot, 1});
    link(slot);
    queue(slot);
    return slot;
}

std::vector<uint32_t> Hierarchy::remove(uint32_t top) {
    update();
    std::vector<uint32_t> slots;
    walk(top, [&](uint32_t slot) { slots.push_back(slot); });
    unlink(top);
    ++latest_generation_;
    for (const uint32_t slot : slots) {
        if (has(slot, owns_local)) {
            free_locals_.push_back(&own_local(slot));
        }
        if (has(slot, added)) {
            free_.push_back(slot);
        }
        nodes_[slot].flags |= removed;
        styles_[slot].generation = latest_generation_;
        drop_styles(slot);
        Instance& instance = instances_.edit(slot);
        instance.flags = (instance.flags | Instance::hidden) & ~Instance::shines;
    }
    return slots;
}

void Hierarchy::set_parent(uint32_t slot, uint32_t parent) {
    update();
    unlink(slot);
    nodes_[slot].parent = parent;
    link(slot);
    walk(slot, [&](uint32_t below) { links_[below].depth = depth_below(this->parent(below)); });
    queue(slot);
}

Transform& Hierarchy::copy_of(const Transform& local) {
    if (free_locals_.empty()) {
        return own_locals_.emplace_back(local);
    }
    Transform& copy = *free_locals_.back() = local;
    free_locals_.pop_back();
    return copy;
}

Transform& Hierarchy::own_local(uint32_t slot) {
    Node& node = nodes_[slot];
    if ((node.flags & owns_local) == 0) {
        node.local = &copy_of(*node.local);
    }
    node.flags = (node.flags | owns_local) & ~has_matrix;
    return const_cast<Transform&>(*node.local);
}

void Hierarchy::queue(uint32_t slot) {
    if ((nodes_[slot].flags & stale) == 0) {
        mark_dirty(slot);
        edited_.push_back(slot);
    }
}

void Hierarchy::set_local(uint32_t slot, const Transform& local) {
    own_local(slot) = local;
    queue(slot);
}

void Hierarchy::pose_visible(uint32_t slot, bool visible) {
    if (visible != this->visible(slot)) {
        nodes_[slot].flags ^= invisible;
        mark_dirty(slot);
    }
}

void Hierarchy::update() {
    // An animation may have updated some of them since they were queued.
    std::erase_if(edited_, [&](uint32_t slot) { return (nodes_[slot].flags & stale) == 0; });
    if (!edited_.empty()) {
        update_transforms(split(subtrees(edited_)));
        edited_.clear();
    }
    if (!reflagged_parents_.empty() || !reflagged_leaves_.empty()) {
        update_flags();
    }
}

void Hierarchy::sort_by_depth(std::vector<uint32_t>& slots) const {
    std::vector<uint64_t> keys(slots.size());
    std::ranges::transform(slots, keys.begin(),
                           [&](uint32_t slot) { return uint64_t{links_[slot].depth} << 32U | slot; });
    if (!std::is_sorted(keys.begin(), keys.end())) {
        std::sort(keys.begin(), keys.end());
    }
    std::ranges::transform(keys, slots.begin(), [](uint64_t key) { return static_cast<uint32_t>(key); });
}

std::vector<uint32_t> Hierarchy::subtrees(std::span<const uint32_t> tops) {
    // Going shallowest first, a node inside another's subtree has already been gathered when its turn comes.
    std::vector<uint32_t> by_depth(tops.begin(), tops.end());
    sort_by_depth(by_depth);
    std::vector<uint32_t> order;
    order.reserve(tops.size());
    for (const uint32_t top : by_depth) {
        if ((nodes_[top].flags & gathered) == 0) {
            walk(top, [&](uint32_t slot) {
                nodes_[slot].flags |= gathered;
                order.push_back(slot);
            });
        }
    }
    for (const uint32_t slot : order) {
        nodes_[slot].flags &= ~gathered;
    }
    return order;
}

UpdateSchedule Hierarchy::split(std::span<const uint32_t> preorder) const {
    const auto count = static_cast<uint32_t>(preorder.size());
    if (count < smallest_split) {
        return {{preorder.begin(), preorder.end()}, {count}};
    }
    // Where each node's subtree ends in the order.
    std::vector<uint32_t> subtree_end(count, count);
    std::vector<uint32_t> open;
    for (uint32_t i = 0; i < count; ++i) {
        for (; !open.empty() && preorder[open.back()] != parent(preorder[i]); open.pop_back()) {
            subtree_end[open.back()] = i;
        }
        open.push_back(i);
    }
    // The roots of subtrees that are too large for one thread make batch 0. The subtrees below them are not split.
    const size_t largest_share = std::max<size_t>(batch_size, count / 64);
    const auto is_trunk = [&](uint32_t i) { return subtree_end[i] - i > largest_share; };
    const auto after = [&](uint32_t i) { return is_trunk(i) ? i + 1 : subtree_end[i]; };
    UpdateSchedule schedule;
    schedule.nodes.reserve(count);
    for (uint32_t i = 0; i < count; i = after(i)) {
        if (is_trunk(i)) {
            schedule.nodes.push_back(preorder[i]);
        }
    }
    schedule.ends.push_back(schedule.nodes.size());
    for (uint32_t i = 0; i < count; i = after(i)) {
        for (uint32_t below = i; !is_trunk(i) && below < subtree_end[i]; ++below) {
            schedule.nodes.push_back(preorder[below]);
        }
        if (schedule.nodes.size() >= schedule.ends.back() + batch_size || after(i) == count) {
            schedule.ends.push_back(schedule.nodes.size());
        }
    }
    return schedule;
}

void Hierarchy::update_transforms(const UpdateSchedule& schedule, const std::function<void(size_t)>& pose) {
    ++round_;
    const auto run_batch = [&](size_t batch) {
        if (pose) {
            pose(batch);
        }
        update_batch(schedule.batch(batch));
    };
    run_batch(0);
    parallel_for_each(schedule.ends.size() - 1, 1, [&](size_t batch) { run_batch(batch + 1); });
}

[[gnu::flatten]] void Hierarchy::update_batch(std::span<const uint32_t> batch) {
    for (const uint32_t slot : batch) {
        Node& node = nodes_[slot];
        const bool has_parent = node.parent != none;
        if ((node.flags & stale) == 0 && !(has_parent && nodes_[node.parent].moved_in == round_)) {
            continue;
        }
        node.flags &= ~stale;
        Affine world = (node.flags & has_matrix) == 0 ? to_affine(*node.local) : to_affine(matrix_of(slot));
        if (has_parent) {
            world = compose(instances_[node.parent], world);
        }
        const Inherited inherited = inherit(slot);
        if (instances_.set(slot, to_instance(world, inherited.flags)) || inherited.passes_other_style) {
            node.moved_in = round_;
        }
    }
}

}  // namespace bindery::scene
