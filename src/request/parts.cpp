#include <bindery/parts.h>

#include <algorithm>

namespace bindery {
namespace {

bool is_member(const std::vector<bool>& set, NodeId node) {
    return node.index < set.size() && set[node.index];
}

/// Returns whether it was new.
bool insert(std::vector<bool>& set, NodeId node) {
    const bool is_new = !is_member(set, node);
    set.resize(std::max<size_t>(set.size(), node.index + 1));
    set[node.index] = true;
    return is_new;
}

std::vector<NodeId> with_all_above(const Scene& scene, Parts::Nodes nodes) {
    std::vector<NodeId> all;
    std::vector<bool> seen;
    for (NodeId node : nodes) {
        for (; node && insert(seen, node); node = scene.parent(node)) {
            all.push_back(node);
        }
    }
    return all;
}

}  // namespace

template <class Change>
void Parts::restyle(Nodes nodes, StyleScope scope, const Change& change) {
    for (const NodeId node : nodes) {
        const Style old = scene_.style(node, scope);
        Style style = old;
        change(style);
        if (style != old) {
            scene_.set_style(node, style, scope);
            ++revision_;
        }
    }
}

std::vector<NodeId> Parts::with_all_below(Nodes tops) const {
    std::vector<NodeId> all;
    std::vector<bool> seen;
    const auto add = [&](Nodes nodes) {
        std::ranges::copy_if(nodes, std::back_inserter(all), [&](NodeId node) { return insert(seen, node); });
    };
    add(tops);
    for (size_t done = 0; done < all.size();) {
        add(scene_.children(all[done++]));
    }
    return all;
}

void Parts::select(const std::vector<NodeId>& nodes) {
    std::vector<NodeId> chosen;
    std::vector<bool> seen;
    std::ranges::copy_if(nodes, std::back_inserter(chosen), [&](NodeId node) { return insert(seen, node); });
    std::erase_if(selection_, [&](NodeId node) { return is_member(seen, node); });
    restyle(selection_, StyleScope::Subtree, [](Style& style) { style.highlighted = false; });
    selection_ = std::move(chosen);
    restyle(selection_, StyleScope::Subtree, [](Style& style) { style.highlighted = true; });
}

void Parts::click(NodeId node, bool extends) {
    std::vector<NodeId> nodes = extends ? selection_ : std::vector<NodeId>();
    if (node && std::erase(nodes, node) == 0) {
        nodes.push_back(node);
    }
    select(nodes);
}

bool Parts::visible(NodeId node) const {
    return scene_.visible(node) && (!isolated_ || is_member(kept_, node));
}

void Parts::set_visible(Nodes nodes, bool visible) {
    bool widens = false;
    for (const NodeId node : nodes) {
        change_visibility(node, visible);
        if (visible && !this->visible(node)) {
            isolated_->push_back(node);
            widens = true;
        }
    }
    if (widens) {
        apply_isolation();
    }
}

void Parts::isolate(Nodes nodes) {
    for (const NodeId node : with_all_above(scene_, nodes)) {
        change_visibility(node, true);
    }
    isolated_.emplace(nodes.begin(), nodes.end());
    apply_isolation();
}

void Parts::show_all() {
    if (!hides_any()) {
        return;
    }
    for (const auto& [index, first] : std::exchange(first_visibility_, {})) {
        scene_.set_visible(first.first, first.second);
    }
    isolated_.reset();
    apply_isolation();
}

void Parts::change_visibility(NodeId node, bool visible) {
    if (scene_.visible(node) != visible) {
        scene_.set_visible(node, visible);
        const auto [entry, is_new] = first_visibility_.try_emplace(node.index, node, !visible);
        if (entry->second.second == visible) {
            first_visibility_.erase(entry);
        }
        ++revision_;
    }
}

void Parts::apply_isolation() {
    ++revision_;
    kept_.clear();
    if (!isolated_) {
        scene_.end_isolation();
        return;
    }
    scene_.isolate(*isolated_);
    for (const std::vector<NodeId>& nodes : {with_all_above(scene_, *isolated_), with_all_below(*isolated_)}) {
        for (const NodeId node : nodes) {
            insert(kept_, node);
        }
    }
}

std::optional<Rgb> Parts::color(NodeId node) const {
    const std::optional<Rgb> own = scene_.style(node, StyleScope::Node).color;
    return own ? own : scene_.style(node).color;
}

void Parts::set_color(Nodes nodes, std::optional<Rgb> color, StyleScope scope) {
    if (scope == StyleScope::Subtree) {
        const std::vector<NodeId> below = color ? std::vector<NodeId>() : with_all_below(nodes);
        restyle(color ? nodes : below, StyleScope::Node, [](Style& style) { style.color.reset(); });
        restyle(below, scope, [](Style& style) { style.color.reset(); });
    }
    restyle(nodes, scope, [&](Style& style) { style.color = color; });
}

// Node by node, as a ghosted subtree could have no solid part.
void Parts::set_ghosted(Nodes nodes, bool ghosted, StyleScope scope) {
    const auto change = [&](Style& style) { style.ghosted = ghosted; };
    restyle(scope == StyleScope::Node ? nodes : with_all_below(nodes), StyleScope::Node, change);
}

void Parts::ghost_others(Nodes nodes) {
    set_ghosted(scene_.roots(), true, StyleScope::Subtree);
    set_ghosted(nodes, false, StyleScope::Subtree);
}

void Parts::explode(double factor) {
    scene_.explode(factor);
    explosion_ = factor;
    ++revision_;
}

void Parts::clear_styles() {
    color_by({});
    const std::vector<NodeId> all = with_all_below(scene_.roots());
    for (const StyleScope scope : {StyleScope::Subtree, StyleScope::Node}) {
        restyle(all, scope, [](Style& style) { style = {.highlighted = style.highlighted}; });
    }
}

void Parts::prune() {
    const auto is_gone = [&](NodeId node) { return !scene_.contains(node); };
    std::erase_if(selection_, is_gone);
    select(selection_);
    std::erase_if(first_visibility_, [&](const auto& entry) { return is_gone(entry.second.first); });
    if (isolated_ && std::erase_if(*isolated_, is_gone) > 0 && isolated_->empty()) {
        isolated_.reset();
    }
    apply_isolation();
}

}  // namespace bindery
