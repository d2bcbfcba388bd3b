#include "viewer/viewer_panels.h"

#include "common/text.h"
#include "viewer/view_cube.h"

namespace bindery::app {
namespace {

constexpr auto viewer_controls = std::to_array<Control>({
    {"Left drag", "Orbit, or look around when flying"},
    {"Right, middle or Shift drag", "Pan"},
    {"Wheel", "Zoom towards the pointer"},
    {"Arrows; + and -", "Orbit, or with Shift, pan; zoom"},
    {"W A S D, Q E", "Fly; Shift is faster"},
    {"V", "Switch between orbiting and flying"},
    {"Click, double click", "Select; select and frame. Ctrl adds to the selection"},
    {"F, Home", "Frame the selection; reset the camera"},
    {"1 to 7", "Front, back, left, right, top, bottom, isometric"},
    {"O, L, T", "Orthographic lens; edges; path tracing"},
    {"H, I, U", "Hide, isolate, show all"},
    {"G, X, R", "Ghost; ghost the others; reset colours and ghosts"},
    {"B, M", "Section box; measure"},
    {"Ctrl+F", "Search names and extras"},
    {"C", "The file's next camera"},
    {"Space", "Play or pause"},
    {"Drop with Shift", "Add a model"},
});

/// A line for each, and the parts of the latest.
void draw_measurements(Measurement& measurement) {
    std::optional<size_t> removed;
    for (size_t i = 0; i < measurement.pair_count(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        removed = ui::button("×", "Remove") ? i : removed;
        ImGui::SameLine();
        ui::fact("Distance", length_texts(measurement.pair(i))[0]);
        ImGui::PopID();
    }
    if (const std::span<const DVec3> latest = measurement.latest(); latest.size() < 2) {
        ui::text(latest.empty() ? "Click the first point" : "Click the second point");
    } else {
        for (size_t axis = 0; axis < 3; ++axis) {
            ui::fact(std::string("Along ") + "XYZ"[axis], length_texts(latest.first<2>()).at(axis + 1));
        }
    }
    if (removed) {
        measurement.remove(*removed);
    }
}

}  // namespace

std::span<const Control> ViewerPanels::controls() const {
    return viewer_controls;
}

bool ViewerPanels::shortcut(const Input& key) {
    const bool searches = key.control && key.symbol == 'f';
    if (searches) {
        nodes_.focus_search();
    }
    return searches;
}

ui::Rect ViewerPanels::draw(Host& host) {
    const ui::Rect window = ui::whole_window();
    const ImVec2 side(std::floor(std::min(250.0F, 0.28F * window.size().x)), 0);
    const ui::Rect scene{window.low + side, window.high - side};
    ui::sidebar("nodes", {window.low, scene.at({0, 1})}, [&] { nodes_.draw(viewer_.editor()); });
    ui::sidebar("settings", {scene.at({1, 0}), window.high}, [&] { draw_settings(viewer_, host, tab_, materials_); });
    viewer_.shows_handles = tab_ == SettingsTab::Section;
    draw_view_cube(viewer_.editor(), {scene.low + ImVec2(0, 44), scene.high});
    ui::floating("toolbar", scene, {0.5F, 0}, [&] { draw_toolbar(host); });
    const bool has_timeline = !viewer_.editor().playback().empty();
    draw_status(host, {scene.low, scene.high - ImVec2(0, has_timeline ? 84.0F : 0.0F)});
    if (has_timeline) {
        ImGui::SetNextWindowSize({std::min(scene.size().x - 2 * ui::margin, 720.0F), 0});
        ui::floating("timeline", scene, {0.5F, 1}, [&] { draw_timeline(); });
    }
    return scene;
}

void ViewerPanels::draw_status(const Host& host, const ui::Rect& area) {
    if (Measurement& measurement = viewer_.editor().measurement(); measurement.is_enabled()) {
        ImGui::SetNextWindowSize({200, 0});
        ui::floating(
            "measurement", area, {1, 1}, [&] { draw_measurements(measurement); },
            measurement.pair_count() > 0 ? 0 : ImGuiWindowFlags_NoInputs);
    }
    if (viewer_.traces) {
        const uint32_t done = std::min(host.viewport().samples_traced(), viewer_.trace.samples);
        const auto content = [&] {
            const bool is_done = done == viewer_.trace.samples;
            ui::text((is_done ? "" : with_commas(done) + " of ") + counted(viewer_.trace.samples, "sample"));
            if (!is_done) {
                ImGui::ProgressBar(static_cast<float>(done) / static_cast<float>(viewer_.trace.samples), {140, 4}, "");
            }
        };
        ui::floating("samples", area, {0, 1}, content, ImGuiWindowFlags_NoInputs);
    }
}

void ViewerPanels::draw_toolbar(Host& host) {
    const auto tool = [](const char* label, const char* help, bool lit = false) {
        const bool clicked = ui::button(label, help, lit);
        ImGui::SameLine();
        return clicked;
    };
    host.wants_file |= tool("Open", "A model, paint or a panorama (Ctrl+O). You can also drop a file here.");
    host.wants_addition |= tool("Add", "Another model in this scene. You can also drop it with Shift held.");
    if (tool("Frame", "Fit the selection, or everything (F)")) {
        viewer_.editor().frame();
    }
    if (Measurement& measurement = viewer_.editor().measurement();
        tool("Measure", "Distances between points, which snap to corners and edges (M)", measurement.is_enabled())) {
        measurement.enable(!measurement.is_enabled());
    }
    host.wants_screenshot |= tool("Photo", "Save a screenshot (P)");
    host.shows_help |= ui::button("?", "Controls (F1)");
}

void ViewerPanels::draw_timeline() {
    Playback& playback = viewer_.editor().playback();
    const std::vector<AssetInfo::Animation>& animations = viewer_.editor().stage().info.animations;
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
    const auto speed = [](double factor) { return decimal(factor, factor < 1.0 ? 2 : 0) + "×"; };
    ImGui::SetNextItemWidth(62);
    if (const auto chosen =
            ui::menu("speed", speed(playback.speed), speeds.size(), [&](size_t i) { return speed(speeds[i]); })) {
        playback.speed = speeds[*chosen];
    }
    ImGui::SameLine();
    playback.loops ^= ui::button("Loop", "", playback.loops, true, {50, 0});

    auto time = static_cast<float>(playback.time());
    const std::string format = "%.2f / " + decimal(playback.duration(), 2) + " s";
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::SliderFloat("##time", &time, 0.0F, std::min(static_cast<float>(playback.duration()), 1e9F),
                           format.c_str(), ImGuiSliderFlags_NoRoundToFormat)) {
        playback.play(false);
        playback.seek(time);
    }
}

}  // namespace bindery::app
