#include "scene/hierarchy.h"

#include "base/parallel.h"
#include "scene/affine.h"

namespace bindery::scene {
namespace {

/// About ten microseconds of work.
constexpr size_t batch_size = 256;
/// Below this many nodes, waking other threads costs more than it saves.
constexpr size_t smallest_split = 2048;

size_t count_instances(const asset::Model& model) {
    size_t count = 0;
    for (const asset::NodeDetail& detail : model.node_details) {
        count += detail.instances.size();
    }
    return count;
}

}  // namespace

Hierarchy::Hierarchy(const asset::Model& model, std::span<const uint32_t> roots, DrawState& state)
    : model_(model), placements_(state.placements) {
    const size_t count = model.nodes.size() + count_instances(model);
    // A node with a detail may be skinned, and then gets a bare placement.
    const size_t capacity = count + model.node_details.size();
    nodes_.reserve(capacity);
    links_.reserve(capacity);
    placements_.reserve(capacity);
    // Touching fresh memory is most of the cost, and half of it is for the placements.
    parallel_invoke({[&] { placements_.resize(count); },
                     [&] {
                         add_file_nodes();
                         link_roots(roots);
                         measure_depths();
                     }});
}

void Hierarchy::add_file_nodes() {
    const auto count = static_cast<uint32_t>(model_.nodes.size());
    nodes_.resize(count);
    links_.resize(count);
    for (uint32_t slot = 0; slot < count; ++slot) {
        const asset::Node& source = model_.nodes[slot];
        nodes_[slot].local = &source.transform;
        nodes_[slot].parent = source.parent;
        nodes_[slot].flags |= source.visible ? 0 : invisible;
        if (source.detail == none) {
            continue;
        }
        const asset::NodeDetail& detail = model_.node_details[source.detail];
        nodes_[slot].flags |= detail.matrix ? has_matrix : 0;
        for (const Transform& instance : detail.instances) {
            nodes_.push_back({.local = &instance, .parent = slot, .flags = stale | helper});
            links_.emplace_back();
            link(size() - 1);
        }
    }
    for (uint32_t slot = 0; slot < count; ++slot) {
        if (nodes_[slot].parent != none) {
            link(slot);
        }
    }
}

void Hierarchy::link_roots(std::span<const uint32_t> roots) {
    const auto is_linked = [&](uint32_t slot) { return links_[slot].previous != none; };
    for (const uint32_t root : roots) {
        if (!is_linked(root)) {
            link(root);
        }
    }
    for (uint32_t slot = 0; slot < size(); ++slot) {
        if (!is_linked(slot)) {
            nodes_[slot].flags |= foreign;
            link(slot);
        }
    }
}

template <class Visit>
void Hierarchy::walk(uint32_t top, const Visit& visit) const {
    for (uint32_t slot = top;;) {
        visit(slot);
        if (links_[slot].first_child != none) {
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

void Hierarchy::measure_depths() {
    for (uint32_t root = first_root_; root != none; root = links_[root].next) {
        walk(root, [&](uint32_t slot) { links_[slot].depth = slot == root ? 0 : links_[parent(slot)].depth + 1; });
    }
}

void Hierarchy::link(uint32_t slot) {
    uint32_t& first = first_child(parent(slot));
    links_[slot].next = none;
    if (first == none) {
        first = slot;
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
        if ((nodes_[slot].flags & (helper | foreign)) == 0) {
            found.push_back(slot);
        }
    }
    return found;
}

uint32_t Hierarchy::grow() {
    nodes_.emplace_back();
    links_.emplace_back();
    placements_.resize(size());
    styles_.resize(styles_.empty() ? 0 : size());
    return size() - 1;
}

uint32_t Hierarchy::add_bare_placement() {
    const uint32_t slot = grow();
    nodes_[slot].flags = helper;
    return slot;
}

uint32_t Hierarchy::add(uint32_t parent, const Transform& local) {
    if (free_.empty()) {
        free_.push_back(grow());
        nodes_.back().local = &own_locals_.emplace_back();
    }
    const uint32_t slot = free_.back();
    free_.pop_back();
    nodes_[slot].parent = parent;
    nodes_[slot].flags = owns_local;
    links_[slot].first_child = none;
    links_[slot].depth = parent == none ? 0 : links_[parent].depth + 1;
    if (!styles_.empty()) {
        styles_[slot] = {};
    }
    link(slot);
    set_local(slot, local);
    return slot;
}

std::vector<uint32_t> Hierarchy::remove(uint32_t top) {
    update();
    std::vector<uint32_t> slots;
    walk(top, [&](uint32_t slot) { slots.push_back(slot); });
    unlink(top);
    for (const uint32_t slot : slots) {
        nodes_[slot].flags |= removed;
        ++links_[slot].generation;
        if ((placements_[slot].flags & Placement::hidden) == 0) {
            placements_.edit(slot).flags |= Placement::hidden;
        }
    }
    return slots;
}

Transform& Hierarchy::own_local(uint32_t slot) {
    Node& node = nodes_[slot];
    if ((node.flags & owns_local) == 0) {
        node.local = &own_locals_.emplace_back(*node.local);
        node.flags = (node.flags | owns_local) & ~has_matrix;
    }
    return const_cast<Transform&>(*node.local);
}

void Hierarchy::queue(uint32_t slot) {
    if ((nodes_[slot].flags & stale) == 0) {
        touch(slot);
        edited_.push_back(slot);
    }
}

void Hierarchy::set_local(uint32_t slot, const Transform& local) {
    own_local(slot) = local;
    queue(slot);
}

void Hierarchy::set_visible(uint32_t slot, bool visible) {
    if (visible != this->visible(slot)) {
        queue(slot);
        pose_visible(slot, visible);
    }
}

void Hierarchy::pose_visible(uint32_t slot, bool visible) {
    if (visible != this->visible(slot)) {
        nodes_[slot].flags ^= invisible;
        touch(slot);
    }
}

uint32_t Hierarchy::style(uint32_t slot, StyleScope scope) const {
    const Styles styles = styles_.empty() ? Styles{} : styles_[slot];
    return scope == StyleScope::Node ? styles.alone : styles.subtree;
}

void Hierarchy::set_style(uint32_t slot, StyleScope scope, uint32_t style) {
    if (style != this->style(slot, scope)) {
        styles_.resize(size());
        (scope == StyleScope::Node ? styles_[slot].alone : styles_[slot].subtree) = style;
        queue(slot);
    }
}

// An instance is part of its node, and so shows that node's style whole.
uint32_t Hierarchy::inherit_style(uint32_t slot) {
    Node& node = nodes_[slot];
    if ((node.flags & helper) != 0) {
        return placements_[node.parent].flags & ~(Placement::hidden | Placement::mirrored);
    }
    Styles& styles = styles_[slot];
    const uint32_t passed = overlay_style(node.parent == none ? 0 : styles_[node.parent].passed, styles.subtree);
    if (passed != styles.passed) {
        styles.passed = passed;
        node.moved_in = round_;
    }
    return overlay_style(passed, styles.alone);
}

void Hierarchy::update() {
    // A sweep may have placed some of them since.
    std::erase_if(edited_, [&](uint32_t slot) { return (nodes_[slot].flags & stale) == 0; });
    if (!edited_.empty()) {
        place(split(subtrees(edited_)));
        edited_.clear();
    }
}

std::vector<uint32_t> Hierarchy::preorder() const {
    std::vector<uint32_t> order;
    order.reserve(size());
    for (uint32_t root = first_root_; root != none; root = links_[root].next) {
        walk(root, [&](uint32_t slot) { order.push_back(slot); });
    }
    return order;
}

std::vector<uint32_t> Hierarchy::subtrees(std::span<const uint32_t> tops) {
    // Taking the shallowest first, a top that lies within another's subtree has been gathered when its turn comes.
    std::vector<uint64_t> by_depth;
    by_depth.reserve(tops.size());
    for (const uint32_t top : tops) {
        by_depth.push_back(uint64_t{links_[top].depth} << 32U | top);
    }
    if (!std::is_sorted(by_depth.begin(), by_depth.end())) {
        std::sort(by_depth.begin(), by_depth.end());
    }
    std::vector<uint32_t> order;
    order.reserve(tops.size());
    for (const uint64_t key : by_depth) {
        const auto top = static_cast<uint32_t>(key);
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

Sweep Hierarchy::split(std::span<const uint32_t> preorder) const {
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
    // The tops of subtrees too large for one thread make batch 0. What hangs from them is shared out whole.
    const size_t largest_share = std::max<size_t>(batch_size, count / 64);
    const auto is_trunk = [&](uint32_t i) { return subtree_end[i] - i > largest_share; };
    const auto after = [&](uint32_t i) { return is_trunk(i) ? i + 1 : subtree_end[i]; };
    Sweep sweep;
    sweep.nodes.reserve(count);
    for (uint32_t i = 0; i < count; i = after(i)) {
        if (is_trunk(i)) {
            sweep.nodes.push_back(preorder[i]);
        }
    }
    sweep.ends.push_back(sweep.nodes.size());
    for (uint32_t i = 0; i < count; i = after(i)) {
        for (uint32_t below = i; !is_trunk(i) && below < subtree_end[i]; ++below) {
            sweep.nodes.push_back(preorder[below]);
        }
        if (sweep.nodes.size() >= sweep.ends.back() + batch_size || after(i) == count) {
            sweep.ends.push_back(sweep.nodes.size());
        }
    }
    return sweep;
}

void Hierarchy::place(const Sweep& sweep, const std::function<void(size_t)>& pose) {
    ++round_;
    const auto run = [&](size_t batch) {
        if (pose) {
            pose(batch);
        }
        place_batch(sweep.batch(batch));
    };
    run(0);
    parallel_for(sweep.ends.size() - 1, 1, [&](size_t begin, size_t end) {
        for (size_t batch = begin; batch < end; ++batch) {
            run(batch + 1);
        }
    });
}

[[gnu::flatten]] void Hierarchy::place_batch(std::span<const uint32_t> batch) {
    for (const uint32_t slot : batch) {
        Node& node = nodes_[slot];
        const bool has_parent = node.parent != none;
        if ((node.flags & stale) == 0 && !(has_parent && nodes_[node.parent].moved_in == round_)) {
            continue;
        }
        node.flags &= ~stale;
        Affine world = (node.flags & has_matrix) == 0
                           ? to_affine(*node.local)
                           : to_affine(*model_.node_details[model_.nodes[slot].detail].matrix);
        bool hidden = (node.flags & (invisible | foreign)) != 0;
        if (has_parent) {
            const Placement& above = placements_[node.parent];
            world = compose(above, world);
            hidden = hidden || (above.flags & Placement::hidden) != 0;
        }
        const uint32_t flags = (hidden ? Placement::hidden : 0) | (styles_.empty() ? 0 : inherit_style(slot));
        if (placements_.set(slot, to_placement(world, flags))) {
            node.moved_in = round_;
        }
    }
}

}  // namespace bindery::scene
