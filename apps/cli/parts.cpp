#include "parts.h"

#include <set>

namespace bindery::cli {
namespace {

template <class Change>
void restyle(Scene& scene, std::span<const NodeId> nodes, const Change& change) {
    for (const NodeId node : nodes) {
        Style style = scene.style(node);
        change(style);
        scene.set_style(node, style);
    }
}

// Node by node, so that `--ghost '*' --highlight Pump` leaves the pump solid.
void ghost_all_but_highlights(Scene& scene, std::span<const NodeId> tops) {
    std::set<uint32_t> chosen;
    for (const NodeId top : tops) {
        chosen.insert(top.index);
    }
    std::vector<std::pair<NodeId, bool>> waiting;
    for (const NodeId root : scene.roots()) {
        waiting.emplace_back(root, false);
    }
    while (!waiting.empty()) {
        const auto [node, is_below_a_top] = waiting.back();
        waiting.pop_back();
        if (scene.style(node).highlighted) {
            continue;
        }
        const bool is_ghost = is_below_a_top || chosen.contains(node.index);
        scene.set_style(node, {.ghosted = is_ghost}, StyleScope::Node);
        for (const NodeId child : scene.children(node)) {
            waiting.emplace_back(child, is_ghost);
        }
    }
}

}  // namespace

std::vector<NodeId> matches(const Scene& scene, const std::string& option, std::span<const std::string> patterns) {
    std::vector<NodeId> nodes;
    for (const std::string& pattern : patterns) {
        const std::vector<NodeId> found = scene.find_all(pattern);
        if (found.empty()) {
            std::string cause = option;
            cause.append(" \"").append(pattern).append(
                "\" matches no node; expected a whole name, in which * is any text");
            for (const NodeId similar : scene.search(pattern)) {
                if (!scene.name(similar).empty()) {
                    cause.append(", such as \"").append(scene.name(similar)).append("\"");
                    break;
                }
            }
            throw Error(ErrorCode::NotFound, cause);
        }
        nodes.insert(nodes.end(), found.begin(), found.end());
    }
    return nodes;
}

void mark_parts(Scene& scene, const PartOptions& options) {
    scene.set_visible(matches(scene, "--hide", options.hide), false);
    if (!options.only.empty()) {
        scene.isolate(matches(scene, "--only", options.only));
    }
    for (const Coloring& each : options.colors) {
        restyle(scene, matches(scene, "--color", {&each.pattern, 1}), [&](Style& style) { style.color = each.color; });
    }
    restyle(scene, matches(scene, "--highlight", options.highlight), [](Style& style) { style.highlighted = true; });
    if (!options.ghost.empty()) {
        ghost_all_but_highlights(scene, matches(scene, "--ghost", options.ghost));
    }
}

}  // namespace bindery::cli
