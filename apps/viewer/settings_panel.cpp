#include "viewer/settings_panel.h"

#include "common/text.h"
#include "shell/setting_controls.h"

namespace bindery::app {
namespace {

constexpr auto settings_tabs = std::to_array<Choice<SettingsTab>>({{"View", SettingsTab::View},
                                                                   {"Cut", SettingsTab::Section},
                                                                   {"Light", SettingsTab::Light},
                                                                   {"Model", SettingsTab::Model}});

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

void draw_group(Viewer& viewer, Host& host, SettingGroup group) {
    if (const Settings changes = draw_setting_controls(group, viewer.shown(), host, viewer.panorama());
        !changes.values().empty()) {
        viewer.attempt([&] { viewer.configure(changes); });
    }
}

void draw_camera(Viewer& viewer) {
    SceneEditor& editor = viewer.editor();
    ui::heading("CAMERA");
    const ImVec2 half = ui::share_of_line(2);
    const Setting& sides = Setting::find("view");
    for (size_t i = 0; i < sides.words().size(); ++i) {
        std::string name = sides.word(i);
        name[0] = static_cast<char>(name[0] - 'a' + 'A');
        if (ui::button(name.c_str(), ("Key " + std::to_string(i + 1)).c_str(), false, true, half)) {
            editor.look_from(static_cast<NamedView>(i));
        }
        if (i % 2 == 0) {
            ImGui::SameLine();
        }
    }
    viewer.flies ^= ui::button("Fly", "Drag to look around, and move with W A S D (V)", viewer.flies, true, half);
}

void draw_photo_size(Host& host) {
    constexpr auto sizes = std::to_array<Size>({{1920, 1080}, {3840, 2160}, {7680, 4320}, {1024, 1024}, {2048, 2048}});
    const auto size_at = [&](size_t i) { return i == 0 ? std::nullopt : std::optional(sizes.at(i - 1)); };
    const auto text = [](const std::optional<Size>& size) {
        return size ? std::to_string(size->width) + "x" + std::to_string(size->height) : "as shown";
    };
    ui::label("Photo");
    if (const std::optional<size_t> chosen = ui::menu("photo", text(host.screenshot_size), sizes.size() + 1,
                                                      [&](size_t i) { return text(size_at(i)); })) {
        host.screenshot_size = size_at(*chosen);
    }
}

void draw_saving(Viewer& viewer) {
    ui::heading("THIS VIEW");
    ui::check("Refit to each model", viewer.refits_saved_view,
              "Keep only the camera's direction, so that any model is framed");
    const ImVec2 half = ui::share_of_line(2);
    const bool saves = ui::button("Save", "As a file for --settings", false, true, half);
    ImGui::SameLine();
    const bool copies = ui::button("Copy command", "The command that draws it", false, true, half);
    if (!saves && !copies) {
        return;
    }
    viewer.attempt([&] {
        const SavedView view = viewer.saved_view();
        const std::filesystem::path file = unused_file_name(".json");
        saves ? view.settings.save(file) : ImGui::SetClipboardText(view.command().c_str());
        viewer.notices().info(saves ? "Saved " + file.string() : "Copied the command");
        if (!view.is_exact) {
            viewer.notices().warning(SavedView::inexact_notice);
        }
    });
}

/// Those of the box, or the others.
void draw_cut_sliders(SectionEditor section_editor, bool in_box) {
    const std::vector<SectionEditor::Slider> sliders = section_editor.sliders();
    std::vector<size_t> order;
    for (size_t i = 0; i < sliders.size(); ++i) {
        if (sliders[i].in_box == in_box) {
            order.push_back(i);
        }
    }
    if (in_box) {
        std::ranges::sort(order, {}, [&](size_t i) { return sliders[i].label; });
    }
    std::optional<size_t> removed;
    for (const size_t i : order) {
        ImGui::PushID(static_cast<int>(i));
        auto share = static_cast<float>(sliders[i].share);
        if (ui::slider(sliders[i].label.c_str(), share, 0, 1, length_text(sliders[i].coordinate).c_str())) {
            section_editor.slide(i, share);
        }
        if (!in_box) {
            ui::label("");
            const ImVec2 half = ui::share_of_line(2);
            if (ui::button("Flip", "Keep the other side", false, true, half)) {
                section_editor.flip(i);
            }
            ImGui::SameLine();
            removed = ui::button("Delete", "", false, true, half) ? i : removed;
        }
        ImGui::PopID();
    }
    if (removed) {
        section_editor.remove(*removed);
    }
}

void draw_section(SceneEditor& editor) {
    SectionEditor section_editor = editor.section_editor();
    ui::heading("BOX");
    const bool has_box = section_editor.box().has_value();
    const ImVec2 half = ui::share_of_line(2);
    if (ui::button("Fit", "Around the selection, or everything (B)", false, has_box || section_editor.has_room_for(6),
                   half)) {
        editor.box_selection();
    }
    ImGui::SameLine();
    if (ui::button("Remove", "B", false, has_box, half)) {
        section_editor.set_box({});
    }
    draw_cut_sliders(section_editor, true);

    ui::heading("PLANES");
    const ImVec2 quarter = ui::share_of_line(4);
    for (int axis = 0; axis < 4; ++axis) {
        if (ui::button(std::array{"+ X", "+ Y", "+ Z", "+ Eye"}[axis],
                       axis < 3 ? "Cut through the selection, or everything" : "The same, facing the camera", false,
                       section_editor.has_room_for(1), quarter)) {
            editor.cut(axis < 3 ? std::optional(axis) : std::nullopt);
        }
        if (axis < 3) {
            ImGui::SameLine();
        }
    }
    draw_cut_sliders(section_editor, false);
}

void draw_models(SceneEditor& editor) {
    ui::heading("MODELS");
    const std::vector<SceneEditor::Model>& models = editor.models();
    ModelId activated;
    ui::rows(models.size(), [&](size_t i) {
        const SceneEditor::Model& model = models[i];
        const bool is_active = model.id == editor.active_model();
        if (ui::item(static_cast<int>(model.id.index), model.file.filename().string(), is_active) && !is_active) {
            activated = model.id;
        }
    });
    if (activated) {
        editor.activate(activated);
    }
    if (ui::button("Remove", "The model that is marked", false, !models.empty(), ui::share_of_line(1))) {
        editor.remove_model(editor.active_model());
    }
}

void draw_contents(Viewer& viewer) {
    SceneEditor& editor = viewer.editor();
    const AssetInfo& info = editor.stage().info;
    if (!editor.active_model()) {
        return;
    }
    if (std::optional<uint32_t> scene;
        info.scenes.size() > 1 && choose_optional("Scene", "choose...", info.scenes, scene) && scene) {
        viewer.open_scene(*scene);
    }
    if (auto camera = editor.camera();
        !info.cameras.empty() && choose_optional("Camera", "free", info.cameras, camera)) {
        viewer.use_camera(camera);
    }
    if (auto variant = editor.variant();
        !info.variants.empty() && choose_optional("Variant", "default", info.variants, variant)) {
        editor.set_variant(variant);
    }
    ui::fact("Triangles", with_commas(editor.triangle_count()));
    ui::fact("Materials", with_commas(info.materials));
    ui::fact("Images", with_commas(info.images));
    ui::check("Play when opened", viewer.autoplays, "The first animation of each further model");
}

void draw_warnings(const std::vector<Warning>& warnings) {
    if (!warnings.empty()) {
        ui::heading("WARNINGS");
    }
    for (Warning warning : warnings) {
        warning.file = std::filesystem::path(warning.file).filename().string();
        ui::wrapped_text(warning.text(), ui::caution);
    }
}

}  // namespace

std::string name_or_number(const std::string& name, const char* kind, size_t index) {
    return name.empty() ? kind + (" " + std::to_string(index)) : name;
}

void draw_settings(Viewer& viewer, Host& host, SettingsTab& tab, MaterialPanel& materials) {
    const ImVec2 quarter = ui::share_of_line(settings_tabs.size());
    for (const auto& [name, value] : settings_tabs) {
        if (value != settings_tabs.front().value) {
            ImGui::SameLine();
        }
        if (ui::button(name, "", tab == value && !host.shows_stats, true, quarter)) {
            tab = value;
            host.shows_stats = false;
        }
    }
    SceneEditor& editor = viewer.editor();
    if (host.shows_stats) {
        ui::heading("FRAME");
        host.place_stats();
    } else if (tab == SettingsTab::View) {
        draw_camera(viewer);
        draw_group(viewer, host, SettingGroup::Framing);
        draw_saving(viewer);
        draw_photo_size(host);
        if (bool turns = viewer.turntable().speed != 0; ui::check("Turntable", turns)) {
            viewer.set_turntable({.speed = turns ? Viewer::Turntable::usual_speed : 0.0});
        }
        ui::heading("DRAWING");
        draw_group(viewer, host, SettingGroup::Drawing);
    } else if (tab == SettingsTab::Section) {
        draw_section(editor);
        draw_group(viewer, host, SettingGroup::Section);
    } else if (tab == SettingsTab::Light) {
        ui::heading("LIGHT");
        draw_group(viewer, host, SettingGroup::Light);
        ui::heading("PATH TRACING");
        draw_group(viewer, host, SettingGroup::Tracing);
    } else {
        draw_models(editor);
        draw_contents(viewer);
        ImGui::Spacing();
        host.shows_stats =
            ui::button("Frame statistics", "Times and binding modes (F3)", false, true, ui::share_of_line(1));
        draw_warnings(host.viewport().warnings());
        materials.draw(editor, host);
    }
}

}  // namespace bindery::app
