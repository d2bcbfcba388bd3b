#include "viewer/viewer_panels.h"

#include "common/text.h"

namespace bindery::app {
namespace {

constexpr float node_row_height = 23.0F;

constexpr auto viewer_controls = std::to_array<Control>({
    {"Left drag", "Orbit, or look around when flying"},
    {"Right, middle or Shift drag", "Pan"},
    {"Wheel", "Zoom towards the pointer"},
    {"W A S D, Q E", "Fly; Shift is faster"},
    {"V", "Switch between orbiting and flying"},
    {"Click, double click", "Select; select and frame"},
    {"F, Home", "Frame the selection; reset the camera"},
    {"H, I, U", "Hide, isolate, show all"},
    {"Ctrl+F", "Search the nodes"},
    {"C", "The file's next camera"},
    {"Space", "Play or pause"},
});

constexpr auto backgrounds = std::to_array<Choice<Background>>(
    {{"transparent", Background::Transparent}, {"sky", Background::Sky}, {"colour", Background::Color}});

std::string name_or_number(const std::string& name, const char* kind, size_t index) {
    return name.empty() ? kind + (" " + std::to_string(index)) : name;
}

/// A labelled menu of a file's names, after an entry for none of them. Returns whether `index` was chosen anew.
bool choose_optional(const char* kind, const char* none, const std::vector<std::string>& names,
                     std::optional<uint32_t>& index) {
    const auto entry = [&](size_t i) { return i == 0 ? none : name_or_number(names[i - 1], kind, i - 1); };
    ui::label(kind);
    const std::optional<size_t> chosen = ui::menu(kind, entry(index ? *index + 1 : 0), names.size() + 1, entry);
    if (chosen) {
        index = *chosen == 0 ? std::nullopt : std::optional<uint32_t>(*chosen - 1);
    }
    return chosen.has_value();
}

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

}  // namespace

std::span<const Control> ViewerPanels::controls() const {
    return viewer_controls;
}

bool ViewerPanels::shortcut(const Input& key) {
    wants_search_ = key.control && key.symbol == 'f';
    return wants_search_;
}

ui::Rect ViewerPanels::draw(Host& host) {
    const ui::Rect window = ui::whole_window();
    const ImVec2 side(std::floor(std::min(250.0F, 0.28F * window.size().x)), 0);
    const ui::Rect scene{window.low + side, window.high - side};
    ui::sidebar("nodes", {window.low, scene.at({0, 1})}, [&] { draw_nodes(); });
    ui::sidebar("settings", {scene.at({1, 0}), window.high}, [&] {
        draw_look(host);
        draw_contents();
        if (host.shows_stats) {
            ui::heading("FRAME");
            host.place_stats();
        }
    });
    ui::floating("toolbar", scene, {0.5F, 0}, [&] { draw_toolbar(host); });
    if (!viewer_.exhibit().playback().empty()) {
        ImGui::SetNextWindowSize({std::min(scene.size().x - 2 * ui::margin, 720.0F), 0});
        ui::floating("timeline", scene, {0.5F, 1}, [&] { draw_timeline(); });
    }
    return scene;
}

void ViewerPanels::draw_nodes() {
    Exhibit& exhibit = viewer_.exhibit();
    Outline& outline = exhibit.outline();
    ui::title(exhibit.stage().name());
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
        revealed_ = {};
    }
    if (entered && outline.row_count() > 0) {
        exhibit.select(outline.row(0).node);
    }

    ImGui::BeginChild("tree", {0, -ImGui::GetFrameHeightWithSpacing()});
    draw_tree();
    ImGui::EndChild();

    const NodeId selection = exhibit.selection();
    const bool hidden = selection && !exhibit.stage().scene.visible(selection);
    const ImVec2 third((ImGui::GetContentRegionAvail().x - 12) / 3, 0);
    if (ui::button(hidden ? "Show" : "Hide", "The selection (H)", false, static_cast<bool>(selection), third)) {
        exhibit.set_visible(selection, hidden);
    }
    ImGui::SameLine();
    if (ui::button("Isolate", "Hide all but the selection (I)", false, static_cast<bool>(selection), third)) {
        exhibit.isolate(selection);
    }
    ImGui::SameLine();
    if (ui::button("Show all", "Bring back what was hidden (U)", false, exhibit.hides_any(), third)) {
        exhibit.show_all();
    }
}

void ViewerPanels::draw_tree() {
    Outline& outline = viewer_.exhibit().outline();
    const NodeId selection = viewer_.exhibit().selection();
    if (std::exchange(revealed_, selection) != selection && selection) {
        if (const std::optional<size_t> row = outline.reveal(selection)) {
            ImGui::SetScrollY(static_cast<float>(*row) * node_row_height - ImGui::GetWindowHeight() / 2);
        }
    }
    NodeId toggled;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ui::rows(outline.row_count(), [&](size_t i) { draw_node(outline.row(i), toggled); }, node_row_height);
    ImGui::PopStyleVar();
    if (toggled) {
        outline.toggle(toggled);
    }
    if (outline.row_count() == 0) {
        ui::dim_text(outline.node_count() == 0 ? "The scene is empty" : "No node matches");
    }
}

void ViewerPanels::draw_node(const Outline::Row& row, NodeId& toggled) {
    Exhibit& exhibit = viewer_.exhibit();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float name_start = corner.x + 20 + std::min(12.0F * static_cast<float>(row.depth), width / 2);
    const float name_end = corner.x + width - 24;
    const bool visible = exhibit.stage().scene.visible(row.node);
    const bool selected = row.node == exhibit.selection();

    ImGui::PushID(static_cast<int>(row.node.index));
    if (ImGui::Selectable("##node", selected, ImGuiSelectableFlags_AllowDoubleClick, {0, node_row_height})) {
        const float x = ImGui::GetMousePos().x;
        if (x >= name_end) {
            exhibit.set_visible(row.node, !visible);
        } else if (x < name_start && row.folds) {
            toggled = row.node;
        } else {
            exhibit.select(row.node);
            revealed_ = row.node;
            if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
                exhibit.frame();
            }
        }
    }
    ImGui::PopID();

    const float middle = corner.y + node_row_height / 2;
    if (row.folds) {
        draw_fold({name_start - 10, middle}, row.open);
    }
    ui::put_text({name_start, corner.y + 3}, name_end, exhibit.outline().label(row.node),
                 visible ? ImGuiCol_Text : ImGuiCol_TextDisabled);
    if (!visible || selected || ImGui::IsItemHovered()) {
        draw_eye({name_end + 12, middle}, visible, ImGui::GetColorU32(visible ? ImGuiCol_Text : ImGuiCol_TextDisabled));
    }
}

void ViewerPanels::draw_look(Host& host) {
    Look& look = viewer_.exhibit().look();
    ui::heading("LIGHT");
    const std::array<std::string, 3> sources{"studio", "none", "from a file..."};
    const char* const shown =
        look.environment.image() ? "panorama" : sources[look.environment.shines() ? 0 : 1].c_str();
    ui::label("Source");
    if (const std::optional<size_t> source =
            ui::menu("source", shown, sources.size(), [&](size_t i) { return sources[i]; })) {
        host.wants_file = *source == 2;
        if (!host.wants_file) {
            look.environment = *source == 0 ? Environment::studio() : Environment::none();
        }
    }
    ui::choice("Background", look.background, backgrounds);
    if (look.background == Background::Color) {
        Vec3 color = Vec3(look.background_color[0], look.background_color[1], look.background_color[2]) / 255.0F;
        ui::label("Colour");
        if (ImGui::ColorEdit3("##colour", &color.x, ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions)) {
            const glm::u8vec3 bytes(color * 255.0F + 0.5F);
            look.background_color = {bytes.r, bytes.g, bytes.b};
        }
    }
    ui::choice("Tone map", look.tone_map, tone_maps);
    float stops = std::log2(look.exposure);
    ui::label("Exposure");
    if (ImGui::SliderFloat("##exposure", &stops, -10.0F, 10.0F, "%+.1f EV", ImGuiSliderFlags_AlwaysClamp)) {
        look.exposure = std::exp2(stops);
    }
    ui::choice("Shadows", look.shadows, on_or_off);
}

void ViewerPanels::draw_contents() {
    Exhibit& exhibit = viewer_.exhibit();
    const AssetInfo& info = exhibit.stage().info;
    if (is_builtin(exhibit.stage().model)) {
        return;
    }
    ui::heading("MODEL");
    if (std::optional<uint32_t> scene;
        info.scenes.size() > 1 && choose_optional("Scene", "choose...", info.scenes, scene) && scene) {
        viewer_.open_scene(*scene);
    }
    if (auto camera = exhibit.camera();
        !info.cameras.empty() && choose_optional("Camera", "free", info.cameras, camera)) {
        viewer_.use_camera(camera);
    }
    if (auto variant = exhibit.variant();
        !info.variants.empty() && choose_optional("Variant", "default", info.variants, variant)) {
        exhibit.set_variant(variant);
    }
    ui::fact("Triangles", with_commas(info.triangles));
    ui::fact("Materials", with_commas(info.materials));
    ui::fact("Images", with_commas(info.images));
    for (const std::string& extension : info.extensions_ignored) {
        ui::wrapped_text("Not read: " + extension, ui::marker);
    }
}

void ViewerPanels::draw_toolbar(Host& host) {
    const auto tool = [](const char* label, const char* help, bool lit = false) {
        const bool clicked = ui::button(label, help, lit);
        ImGui::SameLine();
        return clicked;
    };
    host.wants_file |= tool("Open", "A model, paint or a panorama (Ctrl+O). You can also drop a file here.");
    viewer_.flies ^= tool("Fly", "Drag to look around, and move with W A S D (V)", viewer_.flies);
    if (tool("Frame", "Fit the selection, or everything (F)")) {
        viewer_.exhibit().frame();
    }
    host.wants_screenshot |= tool("Photo", "Save a screenshot (P)");
    host.shows_stats ^= tool("Stats", "Frame times and binding modes (F3)", host.shows_stats);
    host.shows_help |= ui::button("?", "Controls (F1)");
}

void ViewerPanels::draw_timeline() {
    Playback& playback = viewer_.exhibit().playback();
    const std::vector<AssetInfo::Animation>& animations = viewer_.exhibit().stage().info.animations;
    if (ui::button(playback.playing() ? "Pause" : "Play", "Space", playback.playing(), true, {60, 0})) {
        playback.play(!playback.playing());
    }
    ImGui::SameLine();
    const auto name = [&](size_t i) { return name_or_number(animations[i].name, "Animation", i); };
    ImGui::SetNextItemWidth(-124);
    if (const std::optional<size_t> chosen =
            ui::menu("animation", name(playback.animation()), animations.size(), name)) {
        playback.choose(*chosen);
    }
    ImGui::SameLine();
    constexpr std::array speeds{0.1, 0.25, 0.5, 1.0, 2.0, 4.0};
    const auto speed = [](double factor) { return ui::decimal(factor, factor < 1.0 ? 2 : 0) + "×"; };
    ImGui::SetNextItemWidth(62);
    if (const auto chosen =
            ui::menu("speed", speed(playback.speed), speeds.size(), [&](size_t i) { return speed(speeds[i]); })) {
        playback.speed = speeds[*chosen];
    }
    ImGui::SameLine();
    playback.loops ^= ui::button("Loop", "", playback.loops, true, {50, 0});

    auto time = static_cast<float>(playback.time());
    const std::string format = "%.2f / " + ui::decimal(playback.duration(), 2) + " s";
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::SliderFloat("##time", &time, 0.0F, std::min(static_cast<float>(playback.duration()), 1e9F),
                           format.c_str(), ImGuiSliderFlags_NoRoundToFormat)) {
        playback.play(false);
        playback.seek(time);
    }
}

}  // namespace bindery::app
