// Adding and removing all the slots of a model at once.

#include "base/parallel.h"
#include "scene/hierarchy.h"

namespace bindery::scene {

const FileSlots& Hierarchy::add_file(const asset::Model& model, uint32_t serial, std::span<const uint32_t> roots,
                                     uint32_t parent) {
    uint64_t linked = model.nodes.size();
    uint64_t anchors = 0;
    for (const asset::NodeDetail& detail : model.node_details) {
        linked += detail.instances.size();
        anchors += detail.skin != none ? 1 + detail.instances.size() : 0;
    }
    update();
    // Even a file without nodes takes one slot, which is its key.
    const IndexRange range = allocator_.take(std::max<uint64_t>(linked + anchors, 1));
    FileSlots& file = files_[range.first] = {&model, serial, range, static_cast<uint32_t>(range.first + linked)};
    // Page faults are most of the cost, and half of them are in DrawState::instances.
    parallel_invoke({[&] { reset_instances(range); },
                     [&] {
                         reset_slots(range);
                         link_file_nodes(file);
                         link_tops(file, roots, parent);
                     }});
    return file;
}

void Hierarchy::link_file_nodes(const FileSlots& file) {
    const asset::Model& model = *file.model;
    const uint32_t first = file.slots.first;
    const auto end = static_cast<uint32_t>(first + model.nodes.size());
    uint32_t next = end;
    for (uint32_t slot = first; slot < end; ++slot) {
        const asset::Node& source = model.nodes[slot - first];
        nodes_[slot] = {.local = &source.transform,
                        .parent = source.parent == none ? none : first + source.parent,
                        .flags = static_cast<uint16_t>(stale | (source.visible ? 0 : invisible))};
        if (source.detail == none) {
            continue;
        }
        const asset::NodeDetail& detail = model.node_details[source.detail];
        nodes_[slot].flags |= detail.matrix ? has_matrix : 0;
        for (size_t i = 0; i < detail.instance_colors.size(); ++i) {
            styles_[next + i].own = Instance::tinted | color_bits(detail.instance_colors[i]);
            state_.styles |= Instance::colored;
            was_styled_ = true;
        }
        for (const Transform& gpu_instance : detail.instances) {
            nodes_[next] = {.local = &gpu_instance, .parent = slot, .flags = stale | helper};
            link(next++);
        }
    }
    for (; next < file.slots.end(); ++next) {
        nodes_[next].flags = helper;
    }
    for (uint32_t slot = first; slot < end; ++slot) {
        if (nodes_[slot].parent != none) {
            link(slot);
        }
    }
}

void Hierarchy::link_tops(FileSlots& file, std::span<const uint32_t> roots, uint32_t parent) {
    const auto link_top = [&](uint32_t top, uint16_t flags) {
        if (links_[top].previous != none) {
            return;
        }
        nodes_[top].parent = parent;
        link(top);
        file.tops.push_back(top);
        walk(top, [&](uint32_t slot) {
            links_[slot].depth = depth_below(nodes_[slot].parent);
            nodes_[slot].flags |= flags;
        });
    };
    file.tops.reserve(roots.size());
    for (const uint32_t root : roots) {
        link_top(file.slots.first + root, parent != none && has(parent, in_other_scene) ? in_other_scene : 0);
    }
    for (uint32_t node = 0; node < file.model->nodes.size(); ++node) {
        link_top(file.slots.first + node, in_other_scene);
    }
}

std::vector<uint32_t> Hierarchy::update_file(const FileSlots& file) {
    std::vector<uint32_t> order;
    order.reserve(file.slots.count);
    for (const uint32_t top : file.tops) {
        walk(top, [&](uint32_t slot) { order.push_back(slot); });
    }
    update_transforms(split(order));
    std::erase_if(order, [&](uint32_t slot) { return !is_drawn_node(slot); });
    return order;
}

bool Hierarchy::holds_whole_file(uint32_t slot) const {
    constexpr int longest_chain = 16;
    const FileSlots* file = file_at(slot);
    for (int step = 0; step < longest_chain; ++step) {
        const uint32_t above = parent(slot);
        if (above == none || file_at(above) != file) {
            return file->tops.size() == 1;
        }
        if (links_[above].first_child != slot || links_[slot].next != none) {
            return false;
        }
        slot = above;
    }
    return false;
}

void Hierarchy::remove_file(const FileSlots& file) {
    const IndexRange range = file.slots;
    for (uint32_t slot = range.first; slot < range.end(); ++slot) {
        first_generation_ = std::max(first_generation_, generation(slot));
        drop_styles(slot);
        nodes_[slot] = {};
    }
    reset_instances(range);
    files_.erase(range.first);
    allocator_.release(range);
    fit(nodes_, allocator_.size());
    fit(links_, size());
    fit(styles_, size());
    instances_.fit(size());
}

const FileSlots* Hierarchy::file_at(uint32_t slot) const {
    const auto next = files_.upper_bound(slot);
    const FileSlots* file = next == files_.begin() ? nullptr : &std::prev(next)->second;
    return file != nullptr && file->slots.contains(slot) ? file : nullptr;
}

const DMat4& Hierarchy::matrix_of(uint32_t slot) const {
    const FileSlots& file = *file_at(slot);
    return *file.model->detail_of(file.model->nodes[slot - file.slots.first]).matrix;
}

}  // namespace bindery::scene
