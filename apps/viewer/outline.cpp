#include "viewer/outline.h"

#include <bindery/parts.h>

#include <algorithm>
#include <map>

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
    usual_group_keys_.reset();
    list_groups();
    search(std::string(words_));
}

void Outline::list_groups() {
    const std::vector<Group> old = std::exchange(groups_, {});
    std::map<std::string, size_t> places;
    for (uint32_t i = 0; i < entries_.size() && !group_key_.empty(); ++i) {
        if (const std::optional<std::string> value = value_of(scene_, entries_[i].node, group_key_)) {
            const auto [place, is_new] = places.try_emplace(*value, groups_.size());
            groups_.resize(places.size(), {*value});
            groups_[place->second].entries.push_back(i);
        }
    }
    for (const Group& group : old) {
        if (const auto place = places.find(group.value); place != places.end()) {
            groups_[place->second].open = group.open;
        }
    }
    // Storeys stay in the file's order, which is mostly upwards.
    if (group_key_ != "storey") {
        std::vector<Group> sorted;
        sorted.reserve(places.size());
        for (const auto& [value, place] : places) {
            sorted.push_back(std::move(groups_[place]));
        }
        groups_ = std::move(sorted);
    }
}

void Outline::group_by(const std::string& key) {
    group_key_ = key;
    list_groups();
    list_rows();
}

const std::vector<std::string>& Outline::usual_group_keys() const {
    if (!usual_group_keys_) {
        usual_group_keys_.emplace();
        for (const char* key : {"storey", "class"}) {
            const auto has_it = [&](const Entry& entry) {
                return !scene_.class_name(entry.node).empty() && value_of(scene_, entry.node, key);
            };
            if (std::ranges::any_of(entries_, has_it)) {
                usual_group_keys_->emplace_back(key);
            }
        }
    }
    return *usual_group_keys_;
}

NodeId Outline::node_with(uint32_t index) const {
    return index < entry_of_.size() && entry_of_[index] != NodeId::none ? entries_[entry_of_[index]].node : NodeId();
}

Outline::Row Outline::row(size_t index) const {
    if (rows_.at(index) >= heading) {
        return {.folds = true, .open = groups_[rows_[index] - heading].open};
    }
    const Entry& entry = entries_[rows_[index]];
    if (searching_ || !groups_.empty()) {
        return {entry.node, searching_ ? 0U : 1U};
    }
    return {entry.node, entry.depth, entry.end > rows_[index] + 1, entry.open};
}

std::string Outline::label(NodeId node) const {
    const std::string& name = scene_.name(node);
    const std::string& kind = scene_.class_name(node);
    if (name.empty() || name == kind) {
        return kind.empty() ? "Node " + std::to_string(node.index) : kind;
    }
    return kind.empty() ? name : kind + " · " + name;
}

std::string Outline::row_label(size_t index) const {
    if (const NodeId node = row(index).node) {
        return group_key_ == "class" && !searching_ && !scene_.name(node).empty() ? scene_.name(node) : label(node);
    }
    const Group& group = groups_[rows_[index] - heading];
    return group.value + " (" + with_commas(group.entries.size()) + ")";
}

std::vector<NodeId> Outline::row_nodes(size_t index) const {
    std::vector<NodeId> nodes;
    for (const uint32_t entry : row(index).node ? std::vector{rows_[index]} : groups_[rows_[index] - heading].entries) {
        nodes.push_back(entries_[entry].node);
    }
    return nodes;
}

void Outline::toggle_row(size_t index) {
    bool& open = row(index).node ? entries_[rows_[index]].open : groups_[rows_[index] - heading].open;
    open = !open;
    list_rows();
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
    const uint32_t entry = entry_of_.at(node.index);
    for (Group& group : groups_) {
        group.open |= std::ranges::binary_search(group.entries, entry);
    }
    list_rows();
    const auto found = std::ranges::find(rows_, entry);
    return found != rows_.end() ? std::optional<size_t>(found - rows_.begin()) : std::nullopt;
}

void Outline::list_rows() {
    if (searching_) {
        return;
    }
    rows_.clear();
    for (uint32_t i = 0; i < groups_.size(); ++i) {
        rows_.push_back(heading + i);
        rows_.insert(rows_.end(), groups_[i].entries.begin(),
                     groups_[i].open ? groups_[i].entries.end() : groups_[i].entries.begin());
    }
    for (uint32_t i = 0; i < entries_.size() && groups_.empty(); i = entries_[i].open ? i + 1 : entries_[i].end) {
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
    // By rank: a match of the class, of the label, or of extras alone.
    std::array<std::vector<uint32_t>, 3> ranked;
    for (uint32_t i = 0; i < entries_.size(); ++i) {
        const NodeId node = entries_[i].node;
        if (hits[i] == query.words().size() || (scene_.name(node).empty() && query.matches(label(node)))) {
            ranked.at(query.matches(scene_.class_name(node)) ? 0 : query.matches(label(node)) ? 1 : 2).push_back(i);
        }
    }
    rows_.clear();
    for (const std::vector<uint32_t>& rank : ranked) {
        rows_.insert(rows_.end(), rank.begin(), rank.end());
    }
}

}  // namespace bindery::app
