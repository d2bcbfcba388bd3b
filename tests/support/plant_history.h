#pragma once

#include <bindery/scene.h>

#include <algorithm>
#include <map>

#include "support/plant_file.h"

namespace bindery::test {

/// Edits a scene at random, and keeps a plain list of what should be in it. `rebuilt` makes a scene from that list
/// alone, in which nothing was ever removed or used again.
class PlantHistory {
public:
    explicit PlantHistory(uint32_t seed) : random_(seed) {
        for (uint32_t i = 0; i < 3; ++i) {
            assets_.push_back(PlantFile(std::vector<Shed>(i + 1, {.name = "shed", .seed = seed + i})).load());
        }
        scene = Scene(assets_[0]);
        entries_.push_back({.id = scene.models().front()});
    }

    void edit() {
        const uint32_t choice = below(12);
        if (entries_.empty() || (choice < 3 && entries_.size() < 8)) {
            add();
            return;
        }
        Entry& entry = entries_[below(entries_.size())];
        const uint32_t node = below(assets_[entry.asset].info().nodes);
        if (choice < 5) {
            remove(entry);
        } else if (choice == 5) {
            entry.time = below(5) / 4.0;
            scene.animate(0, *entry.time, entry.id);
        } else if (choice == 6) {
            entry.variant = entry.variant ? std::nullopt : std::optional(0U);
            scene.set_variant(entry.variant, entry.id);
        } else if (entry.nodes[node].removed) {
            return;
        } else if (choice < 9) {
            entry.nodes[node].visible = !entry.nodes[node].visible;
            scene.set_visible(scene.node_id(entry.id, node), entry.nodes[node].visible);
        } else if (choice < 11) {
            entry.nodes[node].style.color = {uint8_t(below(256)), uint8_t(below(256)), 0};
            scene.set_style(scene.node_id(entry.id, node), entry.nodes[node].style);
        } else if (scene.children(scene.node_id(entry.id, node)).empty() &&
                   !scene.name(scene.node_id(entry.id, node)).ends_with("elbow")) {
            entry.nodes[node].removed = true;
            scene.remove(scene.node_id(entry.id, node));
        }
    }

    /// A removed node is hidden there.
    Scene rebuilt() const {
        Scene twin;
        std::map<uint32_t, NodeId> roots;
        for (const Entry& entry : entries_) {
            const ModelId id = twin.add_model(
                assets_[entry.asset],
                {.parent = entry.parent ? roots.at(entry.parent.index) : NodeId{}, .transform = entry.transform});
            roots[entry.id.index] = twin.root(id);
            twin.set_variant(entry.variant, id);
            if (entry.time) {
                twin.animate(0, *entry.time, id);
            }
            for (const auto& [index, node] : entry.nodes) {
                twin.set_visible(twin.node_id(id, index), node.visible && !node.removed);
                twin.set_style(twin.node_id(id, index), node.style);
            }
        }
        return twin;
    }

    size_t models() const { return entries_.size(); }

    Scene scene;

private:
    struct Node {
        bool visible = true;
        bool removed = false;
        Style style;
    };

    struct Entry {
        ModelId id;
        uint32_t asset = 0;
        ModelId parent;
        Transform transform;
        std::optional<double> time;
        std::optional<uint32_t> variant;
        std::map<uint32_t, Node> nodes;
    };

    uint32_t below(size_t count) { return random_() % count; }

    void add() {
        Entry entry{.asset = below(assets_.size())};
        entry.transform.translation = {below(9) - 4.0, below(7) - 3.0, -1.0 - below(4096) / 1024.0};
        if (!entries_.empty() && below(4) == 0 && scene.root(entries_.back().id)) {
            entry.parent = entries_.back().id;
        }
        entry.id = scene.add_model(assets_[entry.asset], {.parent = entry.parent ? scene.root(entry.parent) : NodeId{},
                                                          .transform = entry.transform});
        entries_.push_back(entry);
    }

    void remove(const Entry& entry) {
        std::vector gone{entry.id};
        scene.remove(entry.id);
        for (const Entry& other : entries_) {
            if (std::ranges::count(gone, other.parent) > 0) {
                gone.push_back(other.id);
            }
        }
        std::erase_if(entries_, [&](const Entry& each) { return std::ranges::count(gone, each.id) > 0; });
    }

    std::mt19937 random_;
    std::vector<Asset> assets_;
    std::vector<Entry> entries_;
};

}  // namespace bindery::test
