// The commands that find, select, hide and style the viewer's nodes.

#include <ranges>

#include "viewer_commands.h"

namespace bindery::web {
namespace {

constexpr auto scopes =
    std::to_array<app::Choice<StyleScope>>({{"subtree", StyleScope::Subtree}, {"node", StyleScope::Node}});

StyleScope scope_of(const Arguments& in) {
    return in.has("scope") ? in.choice("scope", scopes) : StyleScope::Subtree;
}

void list_nodes(std::span<const NodeId> nodes, JsonWriter& out) {
    out.set("nodes", nodes | std::views::transform(&NodeId::index));
}

void describe_node(app::Viewer& viewer, const Arguments& in, JsonWriter& out) {
    const Scene& scene = viewer.editor().stage().scene;
    const Parts& parts = viewer.editor().parts();
    const NodeId node = in.has("name") ? scene.find(in.text("name")) : node_of(in, "node", viewer.editor());
    const auto [translation, rotation, scale] = scene.transform(node);
    const std::string extras = scene.extras(node);
    out.set("index", node.index);
    out.set("name", scene.name(node));
    out.set("class", scene.class_name(node));
    out.set("element", scene.element(node).index);
    out.set("parent", index_of(scene.parent(node)));
    out.set("model", index_of(scene.model_of(node)));
    out.set("visible", parts.visible(node));
    out.set("translation", translation);
    out.set("rotation", Vec4(rotation.x, rotation.y, rotation.z, rotation.w));
    out.set("scale", scale);
    out.set("color", parts.color(node));
    out.set("ghosted", parts.ghosted(node));
    out.set("extras", extras);
    out.set_each("properties", properties_of(extras), [&](const Property& property) {
        out.set("key", property.key);
        out.set("value", property.value);
    });
}

void set_node(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    app::SceneEditor& editor = viewer.editor();
    const NodeId node = node_of(in, "node", editor);
    if (in.has("translation") || in.has("rotation") || in.has("scale")) {
        editor.set_transform(node, changed(editor.stage().scene.transform(node), in));
    }
    if (in.has("visible")) {
        editor.parts().set_visible(std::array{node}, in.flag("visible"));
    }
}

/// Changes the outline as asked, and lists some of its rows.
void list_rows(app::Viewer& viewer, const Arguments& in, JsonWriter& out) {
    constexpr ptrdiff_t longest_legend = 100;
    const Parts& parts = viewer.editor().parts();
    app::Outline& outline = viewer.editor().outline();
    if (in.has("search") && in.text("search") != outline.search_words()) {
        outline.search(in.text("search"));
    }
    if (in.has("group") && in.text("group") != outline.group_key()) {
        outline.group_by(in.text("group"));
    }
    if (in.has("toggleRow") && in.index("toggleRow") < outline.row_count()) {
        outline.toggle_row(in.index("toggleRow"));
    }
    if (in.has("nodesOfRow") && in.index("nodesOfRow") < outline.row_count()) {
        list_nodes(outline.row_nodes(in.index("nodesOfRow")), out);
    }
    out.set("groupKeys", outline.usual_group_keys());
    out.set("colorKey", parts.color_key());
    out.set_each("legend", parts.legend() | std::views::take(longest_legend), [&](const LegendEntry& entry) {
        out.set("label", entry.label);
        out.set("color", entry.color);
        out.set("count", entry.count);
    });
    if (in.has("toggle")) {
        outline.toggle(node_of(in, "toggle", viewer.editor()));
    }
    out.set("revealed", in.has("reveal") ? outline.reveal(outline.node_with(in.index("reveal"))) : std::nullopt);
    out.set("count", outline.row_count());
    const size_t first = std::min<size_t>(in.index("first"), outline.row_count());
    const size_t end = first + std::min<size_t>(in.index("count"), outline.row_count() - first);
    out.set_each("rows", std::views::iota(first, end), [&](size_t index) {
        const app::Outline::Row row = outline.row(index);
        const std::vector<NodeId> nodes = outline.row_nodes(index);
        out.set("node", index_of(row.node));
        out.set("label", outline.row_label(index));
        out.set("depth", row.depth);
        out.set("folds", row.folds);
        out.set("open", row.open);
        out.set("visible", std::ranges::any_of(nodes, [&](NodeId node) { return parts.visible(node); }));
        out.set("selected", std::ranges::all_of(nodes, [&](NodeId node) { return parts.is_selected(node); }));
        out.set("ghosted", parts.ghosted(nodes.back()));
        out.set("color", parts.color(nodes.back()));
    });
}

void find_nodes(app::Viewer& viewer, const Arguments& in, JsonWriter& out) {
    list_nodes(viewer.editor().stage().scene.find_all(in.text("pattern")), out);
}

void search_nodes(app::Viewer& viewer, const Arguments& in, JsonWriter& out) {
    list_nodes(viewer.editor().stage().scene.search(in.text("text")), out);
}

void list_selection(app::Viewer& viewer, const Arguments&, JsonWriter& out) {
    list_nodes(viewer.editor().parts().selection(), out);
}

void select_nodes(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    viewer.editor().parts().select(in.has("nodes") ? nodes_of(in, viewer.editor()) : std::vector<NodeId>());
}

void select_matches(app::Viewer& viewer, const Arguments&, JsonWriter&) {
    viewer.editor().parts().select(viewer.editor().outline().matches());
}

void toggle_selected(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    viewer.editor().parts().click(node_of(in, "node", viewer.editor()), true);
}

void set_visible(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    viewer.editor().parts().set_visible(nodes_of(in, viewer.editor()), in.flag("visible"));
}

void isolate_nodes(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    viewer.editor().parts().isolate(nodes_of(in, viewer.editor()));
}

void set_style(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    Parts& parts = viewer.editor().parts();
    const std::vector<NodeId> nodes = nodes_of(in, viewer.editor());
    const StyleScope scope = scope_of(in);
    const std::optional<Rgb> color = in.has("color") ? std::optional(in.color("color")) : std::nullopt;
    if (in.has("ghosted")) {
        parts.set_ghosted(nodes, in.flag("ghosted"), scope);
    }
    if (in.mentions("color")) {
        parts.set_color(nodes, color, scope);
    }
}

void set_colors(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    const std::vector<NodeId> nodes = nodes_of(in, viewer.editor());
    const StyleScope scope = scope_of(in);
    std::vector<Rgb> colors;
    in.for_each("colors", [&](const Arguments& item) { colors.push_back(item.color("colors")); });
    if (colors.size() != nodes.size()) {
        throw Error(ErrorCode::InvalidArgument, "found " + std::to_string(colors.size()) +
                                                    " colours; expected one for each node, which is " +
                                                    std::to_string(nodes.size()));
    }
    for (size_t i = 0; i < nodes.size(); ++i) {
        viewer.editor().parts().set_color({&nodes[i], 1}, colors[i], scope);
    }
}

void ghost_others(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    viewer.editor().parts().ghost_others(nodes_of(in, viewer.editor()));
}

constexpr auto all_part_commands = std::to_array<ViewerCommand>({
    {"node", describe_node},
    {"setNode", set_node},
    {"outline", list_rows},
    {"find", find_nodes},
    {"search", search_nodes},
    {"selected", list_selection},
    {"select", select_nodes},
    {"selectMatches", select_matches},
    {"toggleSelected", toggle_selected},
    {"setVisible", set_visible},
    {"isolate", isolate_nodes},
    {"showAll", [](app::Viewer& it, const Arguments&, JsonWriter&) { it.editor().parts().show_all(); }},
    {"setStyle", set_style},
    {"setColors", set_colors},
    {"ghostOthers", ghost_others},
    {"clearStyles", [](app::Viewer& it, const Arguments&, JsonWriter&) { it.editor().parts().clear_styles(); }},
});

}  // namespace

std::span<const ViewerCommand> part_commands() {
    return all_part_commands;
}

void describe_parts(app::Viewer& viewer, JsonWriter& out) {
    const Parts& parts = viewer.editor().parts();
    out.set("selection", index_of(parts.current()));
    out.set("selectionCount", parts.selection().size());
    out.set("hidesAny", parts.hides_any());
    out.set("partsRevision", parts.revision());
}

NodeId node_of(const Arguments& in, const char* key, app::SceneEditor& editor) {
    const NodeId listed = editor.outline().node_with(in.index(key));
    const NodeId node = listed ? listed : NodeId{in.index(key)};  // The file's other scenes may hold joints.
    if (!editor.stage().scene.contains(node)) {
        in.refuse(key, "the index of a node");
    }
    return node;
}

std::vector<NodeId> nodes_of(const Arguments& in, app::SceneEditor& editor) {
    if (in.has("ofSelection")) {
        return editor.parts().selection();
    }
    std::vector<NodeId> nodes;
    in.for_each("nodes", [&](const Arguments& item) {
        if (!item.is_text("nodes")) {
            nodes.push_back(node_of(item, "nodes", editor));
            return;
        }
        const std::vector<NodeId> found = editor.parts().match(std::array{item.text("nodes")});
        nodes.insert(nodes.end(), found.begin(), found.end());
    });
    return nodes;
}

Transform changed(Transform transform, const Arguments& in) {
    transform.translation = in.has("translation") ? in.vector<3>("translation") : transform.translation;
    transform.scale = in.has("scale") ? Vec3(in.vector<3>("scale")) : transform.scale;
    if (in.has("rotation")) {
        const Vec4 rotation(in.vector<4>("rotation"));
        transform.rotation = Quat(rotation.w, rotation.x, rotation.y, rotation.z);
    }
    return transform;
}

}  // namespace bindery::web
