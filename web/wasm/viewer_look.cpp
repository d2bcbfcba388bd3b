// The commands that set the viewer's look, its section and its path tracing.

#include <glm/geometric.hpp>

#include "viewer_commands.h"

namespace bindery::web {
namespace {

constexpr auto cut_axes = std::to_array<app::Choice<std::optional<int>>>({{"x", 0}, {"y", 1}, {"z", 2}, {"eye", {}}});

/// By the names that settings files have.
void configure(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    Settings changes;
    for (const std::string& name : in.keys()) {
        changes.set(name, in.setting_value(name.c_str(), Setting::find(name)));
    }
    for (const Warning& warning : viewer.configure(changes)) {
        if (warning.code == "ignored-option" || warning.code == "ambiguous-name") {
            viewer.notices().warning(warning.cause);
        }
    }
}

/// A page's files have no paths that would mean anything elsewhere.
void save_view(app::Viewer& viewer, const Arguments& in, JsonWriter& out) {
    viewer.refits_saved_view = in.has("refit") && in.flag("refit");
    app::SavedView view = viewer.saved_view();
    for (std::string& model : view.models) {
        model = std::filesystem::path(model).filename().string();
    }
    view.settings.erase("asset-root");
    view.settings.change_paths([](const std::filesystem::path& path) { return path.filename(); });
    out.set("file", view.settings.json());
    out.set("command", view.command());
    out.set("isExact", view.is_exact);
    if (!view.is_exact) {
        viewer.notices().warning(app::SavedView::inexact_notice);
    }
}

/// For a background of "color", viewer.js sends "hasColor".
void set_look(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    const bool wants_panorama =
        in.has("environment") && in.text("environment") == "panorama" && !viewer.panorama().empty();
    if (in.has("environment") && !wants_panorama &&
        std::ranges::count(Setting::find("env").words(), in.text("environment")) == 0) {
        in.refuse("environment", "one of studio, sky, none, or panorama once one has been opened");
    }
    const Rgb color = in.has("backgroundColor") ? in.color("backgroundColor") : viewer.editor().look().background_color;
    Settings changes = in.settings({SettingGroup::Light, SettingGroup::Drawing});
    if (wants_panorama) {
        changes.set("env", viewer.panorama().string());
    }
    if (in.mentions("sun") && !in.has("sun")) {
        changes.set("sun", {});
    }
    viewer.configure(changes);
    Look& look = viewer.editor().look();
    look.background = in.has("hasColor") ? Background::Color : look.background;
    if (!in.has("background") || look.background != Background::Color) {
        look.background_color = color;
    }
}

std::vector<SectionPlane> planes_of(const Arguments& in) {
    std::vector<SectionPlane> planes;
    in.for_each("planes", [&](const Arguments& item) {
        const Arguments plane = item.object("planes");
        planes.push_back({plane.vector<3>("point"), plane.vector<3>("normal")});
        if (!std::isfinite(glm::length(planes.back().point))) {
            plane.refuse("point", "a smaller one");
        }
        if (!std::isnormal(glm::length(planes.back().normal))) {
            plane.refuse("normal", "a direction");
        }
    });
    return planes;
}

std::optional<Bounds> box_of(const Arguments& in) {
    if (!in.has("box")) {
        return {};
    }
    const Bounds box{in.object("box").vector<3>("min"), in.object("box").vector<3>("max")};
    if (glm::any(glm::greaterThan(box.min, box.max)) || !std::isfinite(glm::length(box.min) + glm::length(box.max))) {
        in.refuse("box", "a min that is nowhere above its max");
    }
    return box;
}

void set_section(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    Section section = in.settings({SettingGroup::Section}).applied_to(viewer.shown()).look.section;
    app::SectionEditor section_editor(section, {});
    section_editor.set(in.mentions("box") ? box_of(in) : section_editor.box(),
                       in.has("planes") ? planes_of(in) : section_editor.free_planes());
    viewer.editor().look().section = section;
}

void edit_section(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    app::SceneEditor& editor = viewer.editor();
    const auto plane = [&](const char* key) {
        if (in.index(key) >= editor.look().section.planes.size()) {
            in.refuse(key, "the index of one of the section's sliders");
        }
        return in.index(key);
    };
    if (in.has("add")) {
        editor.cut(in.choice("add", cut_axes));
    } else if (in.has("slide")) {
        if (in.number("share") < 0 || in.number("share") > 1) {
            in.refuse("share", "a number from 0 to 1");
        }
        editor.section_editor().slide(plane("slide"), in.number("share"));
    } else if (in.has("flip")) {
        editor.section_editor().flip(plane("flip"));
    } else if (in.has("remove")) {
        editor.section_editor().remove(plane("remove"));
    } else if (in.flag("fitBox")) {
        editor.box_selection();
    }
}

void set_trace(app::Viewer& viewer, const Arguments& in, JsonWriter&) {
    const bool traces = in.has("enabled") ? in.flag("enabled") : viewer.traces;
    viewer.configure(in.settings({SettingGroup::Tracing}));
    viewer.traces = traces;
}

void describe_settings(const Request& shown, JsonWriter& out) {
    out.set("look", [&] {
        for (const Setting& setting : Setting::all()) {
            if (setting.group == SettingGroup::Light || setting.group == SettingGroup::Drawing) {
                out.set(setting.property(), setting.get(shown));
            }
        }
        // These come later, and so replace the keys above.
        if (shown.look.environment.image()) {
            out.set("environment", "panorama");
        }
        if (shown.look.background == Background::Color) {
            out.set("background", "color");
        }
        out.set("backgroundColor", shown.look.background_color);
    });
    out.set("controls", [&] {
        for (const Setting& setting : Setting::all()) {
            if (!setting.details.label.empty() && setting.group != SettingGroup::Device && setting.has_effect(shown)) {
                out.set(setting.name, setting.get(shown));
            }
        }
    });
}

void describe_section(app::SceneEditor& editor, JsonWriter& out) {
    const app::SectionEditor section_editor = editor.section_editor();
    const std::optional<Bounds> box = section_editor.box();
    const auto describe_box = [&] {
        out.set("min", box->min);
        out.set("max", box->max);
    };
    out.set("box", box ? std::optional(describe_box) : std::nullopt);
    out.set_each("planes", section_editor.free_planes(), [&](const SectionPlane& plane) {
        out.set("point", plane.point);
        out.set("normal", plane.normal);
    });
    out.set("caps", editor.look().section.caps);
    out.set("capColor", editor.look().section.cap_color);
    out.set_each("sliders", section_editor.sliders(), [&](const app::SectionEditor::Slider& slider) {
        out.set("label", slider.label);
        out.set("share", slider.share);
        out.set("text", app::length_text(slider.coordinate));
        out.set("inBox", slider.in_box);
    });
}

constexpr auto all_look_commands = std::to_array<ViewerCommand>({{"configure", configure},
                                                                 {"saveView", save_view},
                                                                 {"setLook", set_look},
                                                                 {"setSection", set_section},
                                                                 {"editSection", edit_section},
                                                                 {"setTrace", set_trace}});

}  // namespace

std::span<const ViewerCommand> look_commands() {
    return all_look_commands;
}

void describe_look(app::Viewer& viewer, JsonWriter& out) {
    describe_settings(viewer.shown(), out);
    out.set("panorama", viewer.panorama().filename().string());
    out.set("section", [&] { describe_section(viewer.editor(), out); });
    out.set("trace", [&] {
        out.set("enabled", viewer.traces);
        out.set("samples", viewer.trace.samples);
        out.set("denoise", viewer.trace.denoise);
        out.set("adaptive", viewer.trace.adaptive);
        out.set("aperture", viewer.trace.aperture);
        out.set("focus", Setting::find("focus").get({.look = {.trace = viewer.trace}}));
        out.set("seed", viewer.trace.seed);
    });
}

}  // namespace bindery::web
