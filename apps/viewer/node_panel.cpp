#include "viewer/node_panel.h"

#include "common/text.h"
#include "shell/widgets.h"

namespace bindery::app {
namespace {

constexpr float node_row_height = 23.0F;

void draw_eye(ImVec2 middle, bool open, ImU32 color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddBezierQuadratic(middle + ImVec2(-7, 0), middle + ImVec2(0, 8), middle + ImVec2(7, 0), color, 1.3F);
    if (open) {
        list.AddBezierQuadratic(middle + ImVec2(-7, 0), middle + ImVec2(0, -8), middle + ImVec2(7, 0), color, 1.3F);
        list.AddCircleFilled(middle, 2.2F, color);
    }
}

void draw_fold(ImVec2 middle, bool open) {
    const ImVec2 way = open ? ImVec2(0, 3) : ImVec2(3, 0);
    const ImVec2 side(-way.y * 1.3F, way.x * 1.3F);
    ImGui::GetWindowDrawList()->AddTriangleFilled(middle + way, middle - way + side, middle - way - side,
                                                  ImGui::GetColorU32(ImGuiCol_TextDisabled));
}

void draw_property(const Property& property) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float split = corner.x + (property.key.empty() ? 0.0F : width / 2);
    ImGui::Dummy({width, node_row_height});
    if (ImGui::IsItemHovered() && ImGui::BeginTooltip()) {
        ImGui::Dummy({320, 0});
        ui::wrapped_text(property.key, ImGui::GetColorU32(ImGuiCol_TextDisabled));
        ui::wrapped_text(property.value);
        ImGui::EndTooltip();
    }
    ui::put_text(corner, split - 8, property.key, ImGuiCol_TextDisabled);
    ui::put_text({split, corner.y}, corner.x + width, property.value);
}

void draw_properties(SceneEditor& editor, float height) {
    const Parts& parts = editor.parts();
    const size_t others = parts.selection().size() - 1;
    ImGui::Separator();
    ui::text(editor.outline().label(parts.current()).substr(0, others > 0 ? 100 : 256) +
             (others > 0 ? " and " + counted(others, "other") : ""));
    ImGui::BeginChild("properties", {0, height});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const std::vector<Property>& properties = editor.properties();
    ui::rows(properties.size(), [&](size_t i) { draw_property(properties[i]); }, node_row_height);
    ImGui::PopStyleVar();
    if (properties.empty()) {
        ui::dim_text("No extras");
    }
    ImGui::EndChild();
}

/// For a model whose elements have classes.
void draw_grouping(SceneEditor& editor) {
    Outline& outline = editor.outline();
    const std::vector<std::string>& keys = outline.usual_group_keys();
    if (keys.empty()) {
        return;
    }
    const auto choose = [&](const char* label, const char* none,
                            const std::string& shown) -> std::optional<std::string> {
        ui::label(label);
        const std::optional<size_t> chosen = ui::menu(label, shown.empty() ? none : shown, keys.size() + 1,
                                                      [&](size_t i) { return i == 0 ? none : keys[i - 1]; });
        return chosen ? std::optional(*chosen == 0 ? "" : keys[*chosen - 1]) : std::nullopt;
    };
    if (const std::optional<std::string> key = choose("Group by", "hierarchy", outline.group_key())) {
        outline.group_by(*key);
    }
    Parts& parts = editor.parts();
    if (const std::optional<std::string> key = choose("Colour by", "material", parts.color_key().value_or(""))) {
        try {
            parts.color_by(key->empty() ? std::nullopt : key);
        } catch (const Error&) {
            parts.color_by({});  // All that has the property is hidden.
        }
    }
}

void draw_legend(const std::vector<LegendEntry>& legend) {
    constexpr size_t most_rows = 6;
    ImGui::BeginChild("legend", {0, node_row_height * static_cast<float>(std::min(legend.size(), most_rows))});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const auto draw_entry = [&](size_t i) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float width = ImGui::GetContentRegionAvail().x;
        const auto& [label, color, count] = legend[i];
        ImGui::Dummy({width, node_row_height});
        ImGui::GetWindowDrawList()->AddRectFilled(corner + ImVec2(2, 5), corner + ImVec2(14, 17),
                                                  IM_COL32(color[0], color[1], color[2], 255));
        ui::put_text(corner + ImVec2(20, 3), corner.x + width, label + " (" + with_commas(count) + ")");
    };
    ui::rows(legend.size(), draw_entry, node_row_height);
    ImGui::PopStyleVar();
    ImGui::EndChild();
    ImGui::Separator();
}

}  // namespace

void NodePanel::draw(SceneEditor& editor) {
    ui::title(editor.stage().name());
    draw_search(editor);
    draw_grouping(editor);

    const Parts& parts = editor.parts();
    if (!parts.legend().empty()) {
        draw_legend(parts.legend());
    }
    const bool describes = static_cast<bool>(parts.current());
    const float listed = node_row_height * static_cast<float>(std::max<size_t>(editor.properties().size(), 1));
    const float properties = std::min(listed, 0.3F * ImGui::GetContentRegionAvail().y);
    const float heading = ImGui::GetTextLineHeightWithSpacing() + 2 * ImGui::GetStyle().ItemSpacing.y + 1;
    ImGui::BeginChild("tree", {0, -3 * ImGui::GetFrameHeightWithSpacing() - (describes ? properties + heading : 0.0F)});
    draw_tree(editor);
    ImGui::EndChild();
    if (describes && parts.current()) {
        draw_properties(editor, properties);
    }
    draw_buttons(editor.parts());
}

void NodePanel::draw_search(SceneEditor& editor) {
    Outline& outline = editor.outline();
    if (std::exchange(wants_search_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    std::string words = outline.search_words();
    const std::string placeholder = "Search " + counted(outline.node_count(), "node");
    const bool entered = ui::text_field(
        "##search", placeholder.c_str(), words,
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_EscapeClearsAll | ImGuiInputTextFlags_AutoSelectAll);
    if (words != outline.search_words()) {
        outline.search(words);
        starts_at_top_ = true;
        revealed_ = {};
    }
    if (entered && outline.row_count() > 0 && outline.row(0).node) {
        editor.parts().click(outline.row(0).node);
    }
    if (!words.empty() && outline.row_count() > 1) {
        const std::string label = "Select all " + with_commas(outline.row_count()) + "###matches";
        if (ui::button(label.c_str(), "Those whose name or extras match", false, true, ui::share_of_line(1))) {
            editor.parts().select(outline.matches());
            revealed_ = editor.parts().current();
        }
    }
}

void NodePanel::draw_buttons(Parts& parts) {
    const NodeId current = parts.current();
    const bool any = static_cast<bool>(current);
    const bool hidden = any && !parts.visible(current);
    const bool ghosted = any && parts.ghosted(current);
    const bool colored = any && parts.color(current);
    const StyleScope scope = styles_below_ ? StyleScope::Subtree : StyleScope::Node;
    const ImVec2 third = ui::share_of_line(3);
    if (ui::button(hidden ? "Show" : "Hide", "The selection (H)", false, any, third)) {
        parts.set_visible(parts.selection(), hidden);
    }
    ImGui::SameLine();
    if (ui::button("Isolate", "Hide all but the selection (I)", false, any, third)) {
        parts.isolate(parts.selection());
    }
    ImGui::SameLine();
    if (ui::button("Show all", "Bring back what was hidden (U)", false, parts.hides_any(), third)) {
        parts.show_all();
    }

    if (ui::button("Ghost", "Make the selection faint (G)", ghosted, any, third)) {
        parts.set_ghosted(parts.selection(), !ghosted, scope);
    }
    ImGui::SameLine();
    if (ui::button("X-ray", "Ghost all but the selection (X)", false, any, third)) {
        parts.ghost_others(parts.selection());
    }
    ImGui::SameLine();
    if (ui::button("Reset", "Take away all colours and ghosting (R)", false, true, third)) {
        parts.clear_styles();
    }

    color_ = colored ? *parts.color(current) : color_;
    if (ui::button("Colour", "Give the selection this colour, or take it away", colored, any, third)) {
        parts.set_color(parts.selection(), colored ? std::nullopt : std::optional(color_), scope);
    }
    ImGui::SameLine();
    if (ui::swatch("part colour", color_, third)) {
        parts.set_color(parts.selection(), color_, scope);
    }
    ImGui::SameLine();
    styles_below_ ^= ui::button("Subtree", "Colour and Ghost also take in the nodes below", styles_below_, true, third);
}

void NodePanel::draw_tree(SceneEditor& editor) {
    Outline& outline = editor.outline();
    const NodeId selection = editor.parts().current();
    if (std::exchange(starts_at_top_, false)) {
        ImGui::SetScrollY(0);
    }
    if (std::exchange(revealed_, selection) != selection && selection) {
        if (const std::optional<size_t> row = outline.reveal(selection)) {
            ImGui::SetScrollY(static_cast<float>(*row) * node_row_height - ImGui::GetWindowHeight() / 2);
        }
    }
    std::optional<size_t> toggled;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ui::rows(outline.row_count(), [&](size_t i) { draw_node(editor, i, toggled); }, node_row_height);
    ImGui::PopStyleVar();
    if (toggled) {
        outline.toggle_row(*toggled);
    }
    if (outline.row_count() == 0) {
        ui::dim_text(outline.node_count() == 0 ? "The scene is empty" : "No node matches");
    }
}

void NodePanel::draw_node(SceneEditor& editor, size_t index, std::optional<size_t>& toggled) {
    Parts& parts = editor.parts();
    const Outline::Row row = editor.outline().row(index);
    const std::vector<NodeId> nodes = editor.outline().row_nodes(index);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float name_start = corner.x + 20 + std::min(12.0F * static_cast<float>(row.depth), width / 2);
    const float name_end = corner.x + width - 24;
    const bool visible = std::ranges::any_of(nodes, [&](NodeId node) { return parts.visible(node); });
    const bool selected = std::ranges::all_of(nodes, [&](NodeId node) { return parts.is_selected(node); });

    ImGui::PushID(static_cast<int>(index));
    if (ImGui::Selectable("##node", selected, ImGuiSelectableFlags_AllowDoubleClick, {0, node_row_height})) {
        const float x = ImGui::GetMousePos().x;
        if (x >= name_end) {
            parts.set_visible(nodes, !visible);
        } else if (x < name_start && row.folds) {
            toggled = index;
        } else {
            row.node ? parts.click(row.node, ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyShift) : parts.select(nodes);
            revealed_ = parts.current();
            if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
                editor.frame();
            }
        }
    }
    ImGui::PopID();

    const float middle = corner.y + node_row_height / 2;
    if (row.folds) {
        draw_fold({name_start - 10, middle}, row.open);
    }
    const std::optional<Rgb> color = parts.color(nodes.back());
    if (color) {
        ImGui::GetWindowDrawList()->AddCircleFilled({name_end - 6, middle}, 4.5F,
                                                    IM_COL32((*color)[0], (*color)[1], (*color)[2], 255));
    }
    ui::put_text({name_start, corner.y + 3}, name_end - (color ? 14.0F : 0.0F), editor.outline().row_label(index),
                 visible && !parts.ghosted(nodes.back()) ? ImGuiCol_Text : ImGuiCol_TextDisabled);
    if (!visible || selected || ImGui::IsItemHovered()) {
        draw_eye({name_end + 12, middle}, visible, ImGui::GetColorU32(visible ? ImGuiCol_Text : ImGuiCol_TextDisabled));
    }
}

}  // namespace bindery::app
