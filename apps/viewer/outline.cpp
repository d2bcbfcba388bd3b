#include "viewer/outline.h"

#include <algorithm>

#include "common/text.h"

namespace bindery::app {

Outline::Outline(const Scene& scene) : scene_(scene) {
    std::vector<Entry> waiting;
    const auto add_waiting = [&](const std::vector<NodeId>& nodes, uint32_t depth) {
        std::for_each(nodes.rbegin(), nodes.rend(), [&](NodeId node) { waiting.push_back({node, depth}); });
    };
    std::vector<uint32_t> ancestors;
    const auto end_subtrees = [&](uint32_t depth) {
        for (; ancestors.size() > depth; ancestors.pop_back()) {
            entries_[ancestors.back()].end = entries_.size();
        }
    };
    for (add_waiting(scene.roots(), 0); !waiting.empty();) {
        const Entry entry = waiting.back();
        waiting.pop_back();
        end_subtrees(entry.depth);
        ancestors.push_back(entries_.size());
        entry_of_[entry.node.index] = entries_.size();
        entries_.push_back(entry);
        add_waiting(scene.children(entry.node), entry.depth + 1);
    }
    end_subtrees(0);
    // Exporters wrap a model in a chain of lone nodes, which would each take a click.
    constexpr size_t longest_chain = 8;
    for (size_t i = 0;
         i < std::min(entries_.size(), longest_chain) && entries_[i].end == entries_.size() && entries_[i].depth == i;
         ++i) {
        entries_[i].open = true;
    }
    list_rows();
}

Outline::Row Outline::row(size_t index) const {
    const Entry& entry = entries_[rows_.at(index)];
    return searching_ ? Row{entry.node} : Row{entry.node, entry.depth, entry.end > rows_[index] + 1, entry.open};
}

std::string Outline::label(NodeId node) const {
    const std::string& name = scene_.name(node);
    return name.empty() ? "Node " + std::to_string(node.index) : name;
}

void Outline::toggle(NodeId node) {
    Entry& entry = entries_[entry_of_.at(node.index)];
    entry.open = !entry.open;
    list_rows();
}

void Outline::search(std::string_view words) {
    words_ = words;
    list_rows();
}

std::optional<size_t> Outline::reveal(NodeId node) {
    for (NodeId above = scene_.parent(node); above; above = scene_.parent(above)) {
        entries_[entry_of_.at(above.index)].open = true;
    }
    list_rows();
    const uint32_t entry = entry_of_.at(node.index);
    const auto found = std::ranges::lower_bound(rows_, entry);
    return found != rows_.end() && *found == entry ? std::optional<size_t>(found - rows_.begin()) : std::nullopt;
}

void Outline::list_rows() {
    const Query query(words_);
    searching_ = !query.empty();
    rows_.clear();
    for (uint32_t i = 0; i < entries_.size(); i = searching_ || entries_[i].open ? i + 1 : entries_[i].end) {
        if (!searching_ || query.matches(label(entries_[i].node))) {
            rows_.push_back(i);
        }
    }
}

}  // namespace bindery::app
