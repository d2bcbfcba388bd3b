#include "viewer/outline.h"

#include <algorithm>

#include "common/text.h"

namespace bindery::app {

Outline::Outline(const Scene& scene) : scene_(scene) {
    rebuild();
}

void Outline::rebuild() {
    const std::vector<Entry> old = std::exchange(entries_, {});
    entry_of_.clear();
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
    for (add_waiting(scene_.roots(), 0); !waiting.empty();) {
        const Entry entry = waiting.back();
        waiting.pop_back();
        end_subtrees(entry.depth);
        ancestors.push_back(entries_.size());
        entry_of_.resize(std::max<size_t>(entry_of_.size(), entry.node.index + 1), NodeId::none);
        entry_of_[entry.node.index] = entries_.size();
        entries_.push_back(entry);
        add_waiting(scene_.children(entry.node), entry.depth + 1);
    }
    end_subtrees(0);
    // Exporters wrap a model in a chain of lone nodes, which would each take a click.
    constexpr size_t longest_chain = 8;
    for (size_t i = 0;
         i < std::min(entries_.size(), longest_chain) && entries_[i].end == entries_.size() && entries_[i].depth == i;
         ++i) {
        entries_[i].open = true;
    }
    for (const Entry& entry : old) {
        if (node_with(entry.node.index) == entry.node) {
            entries_[entry_of_[entry.node.index]].open = entry.open;
        }
    }
    search(std::string(words_));
}

NodeId Outline::node_with(uint32_t index) const {
    return index < entry_of_.size() && entry_of_[index] != NodeId::none ? entries_[entry_of_[index]].node : NodeId();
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
    Entry& entry = entries_.at(entry_of_.at(node.index));
    entry.open = !entry.open;
    list_rows();
}

void Outline::search(std::string_view words) {
    words_ = words;
    searching_ = !Query(words_).empty();
    searching_ ? list_matches() : list_rows();
}

std::vector<NodeId> Outline::matches() const {
    std::vector<NodeId> nodes(searching_ ? rows_.size() : 0);
    for (size_t i = 0; i < nodes.size(); ++i) {
        nodes[i] = entries_[rows_[i]].node;
    }
    return nodes;
}

std::optional<size_t> Outline::reveal(NodeId node) {
    if (!node_with(node.index)) {
        return {};
    }
    for (NodeId above = scene_.parent(node); above; above = scene_.parent(above)) {
        entries_[entry_of_.at(above.index)].open = true;
    }
    list_rows();
    const uint32_t entry = entry_of_.at(node.index);
    const auto found = std::ranges::lower_bound(rows_, entry);
    return found != rows_.end() && *found == entry ? std::optional<size_t>(found - rows_.begin()) : std::nullopt;
}

void Outline::list_rows() {
    if (searching_) {
        return;
    }
    rows_.clear();
    for (uint32_t i = 0; i < entries_.size(); i = entries_[i].open ? i + 1 : entries_[i].end) {
        rows_.push_back(i);
    }
}

void Outline::list_matches() {
    const Query query(words_);
    std::vector<uint32_t> hits(entries_.size());
    for (const std::string& word : query.words()) {
        for (const NodeId node : scene_.search(word)) {
            ++hits[entry_of_[node.index]];
        }
    }
    rows_.clear();
    for (uint32_t i = 0; i < entries_.size(); ++i) {
        const NodeId node = entries_[i].node;
        if (hits[i] == query.words().size() || (scene_.name(node).empty() && query.matches(label(node)))) {
            rows_.push_back(i);
        }
    }
}

}  // namespace bindery::app
