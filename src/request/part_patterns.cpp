// From patterns to the state of Parts, and back.

#include <bindery/parts.h>

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "base/text.h"
#include "settings/text.h"

namespace bindery {
namespace {

/// For "#7" or "#1:7"; empty if there is no such node.
NodeId node_by_index(const Scene& scene, std::string_view pattern) {
    std::vector<double> numbers = settings::parse_numbers(pattern.substr(1), ':').value_or(std::vector<double>());
    const auto is_index = [](double number) {
        return number >= 0 && number < UINT32_MAX && number == std::floor(number);
    };
    if (numbers.empty() || numbers.size() > 2 || !std::ranges::all_of(numbers, is_index)) {
        return {};
    }
    const std::vector<ModelId> models = scene.models();
    const auto model = static_cast<size_t>(numbers.size() == 2 ? numbers[0] : 0);
    const auto index = static_cast<uint32_t>(numbers.back());
    if (model < models.size()) {
        return index < scene.asset(models[model]).info().nodes ? scene.node_id(models[model], index) : NodeId();
    }
    return model == 0 && scene.contains(NodeId{index}) ? NodeId{index} : NodeId();  // A scene that was made in code.
}

class PatternMatcher {
public:
    explicit PatternMatcher(const Scene& scene) : scene_(scene) {}

    std::vector<NodeId> match(std::span<const std::string> patterns, std::string_view setting) {
        std::vector<NodeId> nodes;
        for (const std::string& pattern : patterns) {
            std::vector<NodeId> found = by_name(pattern);
            if (const NodeId node =
                    found.empty() && pattern.starts_with('#') ? node_by_index(scene_, pattern) : NodeId()) {
                found = {node};
            }
            if (found.empty()) {
                const std::vector<NodeId> similar = scene_.search(pattern);
                const auto named =
                    std::ranges::find_if(similar, [&](NodeId node) { return !scene_.name(node).empty(); });
                fail(ErrorCode::NotFound,
                     "{} \"{}\" matches no node; expected a whole name or class, in which * is any text{}", setting,
                     pattern, named == similar.end() ? "" : ", such as \"" + scene_.name(*named) + "\"");
            }
            nodes.insert(nodes.end(), found.begin(), found.end());
        }
        return nodes;
    }

private:
    /// Each search reads every name, and a saved view may list thousands. So after a few, the names are indexed.
    std::vector<NodeId> by_name(const std::string& pattern) {
        constexpr size_t searches_before_indexing = 16;
        if (pattern.empty() || pattern.find('*') != std::string::npos || ++searches_ <= searches_before_indexing) {
            return scene_.find_all(pattern);
        }
        if (index_.empty()) {
            for (const NodeId node : scene_.find_all("*")) {
                index_[scene_.name(node)].push_back(node);
                if (const std::string& kind = scene_.class_name(node); !kind.empty() && kind != scene_.name(node)) {
                    index_[kind].push_back(node);
                }
            }
        }
        return index_[pattern];
    }

    const Scene& scene_;
    size_t searches_ = 0;
    std::unordered_map<std::string, std::vector<NodeId>> index_;
};

/// Names each node so that no other matches: by its name if that is its alone, and otherwise by its index.
class PatternWriter {
public:
    PatternWriter(const Scene& scene, std::span<const NodeId> all) : scene_(scene) {
        for (const NodeId node : all) {
            ++name_counts_[scene.name(node)];
            name_counts_[scene.class_name(node)] += scene.class_name(node) == scene.name(node) ? 0 : 1;
        }
        const std::vector<ModelId> models = scene.models();
        for (size_t model = 0; model < models.size(); ++model) {
            for (uint32_t index = 0; index < scene.asset(models[model]).info().nodes; ++index) {
                places_[scene.node_id(models[model], index).index] = {model, index};
            }
        }
    }

    std::string operator()(NodeId node) const {
        const std::string& name = scene_.name(node);
        const auto is_unusable = [](unsigned char c) { return c == '*' || c < ' '; };
        if (!name.empty() && name_counts_.at(name) == 1 && std::ranges::none_of(name, is_unusable)) {
            return name;
        }
        const auto found = places_.find(node.index);
        const auto [model, index] = found == places_.end() ? std::pair(size_t{0}, node.index) : found->second;
        std::string pattern = model == 0 ? text("#{}", index) : text("#{}:{}", model, index);
        while (name_counts_.contains(pattern)) {
            pattern.insert(1, "0");  // A name would win over the index.
        }
        return pattern;
    }

private:
    const Scene& scene_;
    std::unordered_map<std::string, uint32_t> name_counts_;
    /// By node index: its model, and its index there.
    std::unordered_map<uint32_t, std::pair<size_t, uint32_t>> places_;
};

}  // namespace

std::vector<NodeId> Parts::match(std::span<const std::string> patterns, std::string_view setting) const {
    return PatternMatcher(scene_).match(patterns, setting);
}

void Parts::apply(const PartPatterns& patterns, const PartPatterns& earlier) {
    PatternMatcher matcher(scene_);
    const std::vector<NodeId> revealed = matcher.match(patterns.show, "--show");
    const std::vector<NodeId> hidden = matcher.match(patterns.hide, "--hide");
    const std::vector<NodeId> shown = matcher.match(patterns.only, "--only");
    const std::vector<NodeId> highlighted = matcher.match(patterns.highlight, "--highlight");
    const std::vector<NodeId> ghosts = matcher.match(patterns.ghost, "--ghost");
    const std::vector<NodeId> solids = matcher.match(patterns.solid, "--solid");
    std::vector<std::pair<std::vector<NodeId>, Rgb>> colors;
    for (const std::string& each : patterns.colors) {
        const std::optional<settings::PartColor> parsed = settings::parse_part_color(each);
        if (!parsed) {
            fail(ErrorCode::InvalidArgument, "a part's colour is \"{}\"; expected PATTERN=#rrggbb", each);
        }
        colors.emplace_back(matcher.match({&parsed->pattern, 1}, "--color"), parsed->color);
    }

    const bool has_other_colors = patterns.colors != earlier.colors || patterns.color_by != earlier.color_by;
    if (has_other_colors && patterns.color_by) {
        const std::vector<NodeId> all = with_all_below(scene_.roots());
        if (std::ranges::none_of(all,
                                 [&](NodeId node) { return value_of(scene_, node, *patterns.color_by).has_value(); })) {
            color_by(patterns.color_by);  // which says so, before anything has changed
        }
    }

    if (patterns.show != earlier.show || patterns.hide != earlier.hide || patterns.only != earlier.only) {
        show_all();
        set_visible(revealed, true);
        if (!shown.empty()) {
            isolated_ = shown;
            apply_isolation();
        }
        set_visible(hidden, false);
    }
    if (patterns.explode != earlier.explode) {
        explode(patterns.explode);
    }
    if (has_other_colors) {
        set_color(earlier.colors.empty() ? std::vector<NodeId>() : scene_.roots(), {}, StyleScope::Subtree);
        color_by(patterns.color_by);
        for (const auto& [nodes, color] : colors) {
            set_color(nodes, color, StyleScope::Subtree);
        }
    }
    if (patterns.highlight != earlier.highlight) {
        select(highlighted);
    }
    const bool exceptions_differ = patterns.highlight != earlier.highlight || patterns.solid != earlier.solid;
    if (patterns.ghost != earlier.ghost || (exceptions_differ && !ghosts.empty())) {
        set_ghosted(earlier.ghost.empty() ? std::vector<NodeId>() : scene_.roots(), false, StyleScope::Subtree);
        set_ghosted(ghosts, true, StyleScope::Subtree);
        set_ghosted(highlighted, false, StyleScope::Subtree);
        set_ghosted(solids, false, StyleScope::Subtree);
    }
}

PartPatterns Parts::patterns(bool& is_exact) const {
    const std::vector<NodeId> all = with_all_below(scene_.roots());  // Parents come first.
    const PatternWriter pattern_of(scene_, all);
    std::unordered_set<uint32_t> above_ghosts;  // The nodes that have a ghost in their subtree.
    for (const NodeId node : std::views::reverse(all)) {
        if (ghosted(node) || above_ghosts.contains(node.index)) {
            above_ghosts.insert({node.index, scene_.parent(node).index});
        }
    }
    PartPatterns found{.color_by = color_key_, .explode = explosion_};
    for (const NodeId node : all) {
        const NodeId parent = scene_.parent(node);
        if (first_visibility_.contains(node.index)) {
            (scene_.visible(node) ? found.show : found.hide).push_back(pattern_of(node));
        }
        const auto by_key = colors_by_key_.find(node.index);
        if (const std::optional<Rgb> own = color(node);
            own && (by_key == colors_by_key_.end() || by_key->second != *own)) {
            found.colors.push_back(pattern_of(node) + "=" + settings::color_text(*own));
            is_exact &= !scene_.style(node, StyleScope::Node).color || scene_.children(node).empty();
        }
        // A highlight would make a ghost solid.
        if (is_selected(node) && !above_ghosts.contains(node.index)) {
            found.highlight.push_back(pattern_of(node));
        }
        if (ghosted(node) != (parent && ghosted(parent))) {
            (ghosted(node) ? found.ghost : found.solid).push_back(pattern_of(node));
            is_exact &= ghosted(node) || !above_ghosts.contains(node.index);
        }
    }
    if (isolated_) {
        std::ranges::transform(*isolated_, std::back_inserter(found.only), std::cref(pattern_of));
    }
    return found;
}

}  // namespace bindery
