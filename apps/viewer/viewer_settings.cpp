// The viewer's settings.

#include "viewer/viewer.h"

namespace bindery::app {

Request Viewer::shown() const {
    const View now = editor_->view();
    const Lens& lens = now.projection.camera.lens;
    Request found{.camera = {.yfov = lens.yfov, .orthographic = lens.orthographic}, .look = now.look};
    found.parts = {.color_by = editor_->parts().color_key(), .explode = editor_->parts().explosion()};
    found.camera.shift = request_.camera.shift;
    found.camera.framing.upright = request_.camera.framing.upright;
    found.look.trace = trace;
    found.look.trace.samples = traces ? trace.samples : 0;
    found.panorama = now.look.environment == panorama_.light ? panorama_.file : "";
    return found;
}

std::vector<Warning> Viewer::start(const Settings& settings) {
    if (const std::filesystem::path file = settings.applied_to({}).panorama; !file.empty()) {
        panorama_ = {file, editor_->look().environment};  // The stage has read it.
    }
    return apply(settings, true);
}

std::vector<Warning> Viewer::apply(const Settings& changes, bool moves_camera) {
    const Request now = shown();
    Request wanted = request_;
    // Opening a model, or resetting its colours, undoes these two.
    request_.parts.color_by = wanted.parts.color_by = now.parts.color_by;
    request_.parts.explode = wanted.parts.explode = now.parts.explode;
    wanted.look = now.look;
    wanted.panorama = now.panorama;
    wanted.cuts.clear();  // They have become the look's planes.
    wanted.camera.orthographic = editor_->camera() ? wanted.camera.orthographic : now.camera.orthographic;
    wanted = changes.applied_to(wanted);

    std::vector<Warning> warnings = editor_->apply(wanted, request_, changes, moves_camera);
    first_navigator_.configure(wanted.camera, changes);
    const Trace tracing = std::exchange(editor_->look().trace, {});
    traces = tracing.samples > 0;
    const uint32_t samples = traces ? tracing.samples : trace.samples;
    trace = tracing;
    trace.samples = samples;
    if (!wanted.panorama.empty() && wanted.panorama == panorama_.file) {
        editor_->look().environment = panorama_.light;
    } else if (!wanted.panorama.empty()) {
        read_panorama(wanted.panorama);
    }
    request_ = std::move(wanted);
    return warnings;
}

void Viewer::open_settings(const std::filesystem::path& file) {
    Settings wanted = Settings::of({.look = editor_->first_look()});
    wanted.merge(Settings::load(file));
    for (const Setting& setting : Setting::all()) {
        if (setting.group >= SettingGroup::Pose && setting.group <= SettingGroup::Tracing &&
            !wanted.contains(setting.name)) {
            wanted.set(setting.name, {});
        }
    }
    bool is_exact = true;
    request_.parts = editor_->parts().patterns(is_exact);  // So that edits by hand are undone too.
    configure(wanted);
}

void Viewer::carry_settings_to(SceneEditor& opened) {
    const Request own{.look = opened.look()};
    Request kept{.look = editor_->look()};
    kept.look.section.planes.clear();
    // A generated scene is made for its own light.
    const bool takes_own_light = is_builtin(opened.stage().model) || is_builtin(editor_->stage().model);
    for (const Setting& setting : Setting::all()) {
        if (setting.group == SettingGroup::Light && takes_own_light) {
            setting.set(kept, setting.get(own));
        } else if (setting.group >= SettingGroup::Model && setting.group <= SettingGroup::Camera) {
            setting.set(request_, {});
        }
    }
    if (takes_own_light) {
        // Its own may be a panorama that has no file. One that the user opened is for the next model too.
        const bool keeps_panorama = !is_builtin(opened.stage().model) && !shown().panorama.empty();
        kept.look.environment = keeps_panorama ? panorama_.light : own.look.environment;
    }
    opened.look() = kept.look;
}

SavedView Viewer::saved_view() const {
    SavedView saved;
    Request found = editor_->request(refits_saved_view, saved.is_exact);
    const Request now = shown();
    found.look = now.look;
    found.panorama = now.panorama;
    saved.models = found.models;
    // A generated scene has a look of its own, and the settings are to suit both it and any other model.
    saved.settings = Settings::of(found, {.look = editor_->first_look()});
    for (const Settings usual = Settings::of(found); const auto& [setting, value] : usual.values()) {
        saved.settings.set(setting->name, value);
    }
    return saved;
}

}  // namespace bindery::app
