// Between a request and the viewer's state.

#include <algorithm>

#include "viewer/scene_editor.h"

namespace bindery::app {
namespace {

/// The name if it is unique, as a name also suits other models. Otherwise the index, which a leading 0 marks as one.
std::string entry_name(const std::vector<std::string>& names, uint32_t index) {
    const std::string& name = names.at(index);
    return !name.empty() && std::ranges::count(names, name) == 1 ? name : "0" + std::to_string(index);
}

}  // namespace

std::vector<Warning> SceneEditor::apply(const Request& request, const Request& earlier, const Settings& changes,
                                        bool moves_camera) {
    // Patterns that are given again apply again, as the user may have undone them by hand.
    Request replaced = earlier;
    for (const auto& [setting, value] : changes.values()) {
        if (setting->group == SettingGroup::Parts && setting->get(earlier) == value) {
            setting->set(replaced, {});
        }
    }
    parts_.apply(request.parts, replaced.parts);
    const bool poses = changes.contains("animation") || changes.contains("time");
    std::optional<RenderJob> job;
    if (moves_camera || changes.contains(SettingGroup::Pose) || changes.contains("section")) {
        Request changed{
            .scene = request.scene, .camera = moves_camera ? request.camera : CameraOptions(), .look = request.look};
        changed.camera.up = request.camera.up;
        changed.camera.shift = 0;  // The navigator applies these two.
        changed.camera.framing.upright = false;
        changed.pose = poses ? request.pose : PoseOptions();
        changed.pose.variant = changes.contains("variant") ? request.pose.variant : std::nullopt;
        changed.cuts = request.cuts;
        job.emplace(stage_, changed, navigator_.projection().size);
    }
    stage_.look = request.look;
    stage_.look.up = request.camera.up_or_default();
    navigator_.configure(request.camera, changes);
    if (changes.contains("ground") || changes.contains("explode")) {
        navigator_.reframe();
    }
    if (!job) {
        return {};
    }
    stage_.look.section = job->look.section;
    if (changes.contains("variant") && !request.pose.variant) {
        set_variant({});
    }
    take_pose(*job);
    if (moves_camera) {
        take_camera(*job);
    }
    return job->warnings;
}

// The controls are for one model at a time. The others stay as the job has posed them.
void SceneEditor::take_pose(const RenderJob& job) {
    revision_ = next_revision();
    for (const ModelEntry& variant : job.variants) {
        set_variant(variant.index, variant.model);
    }
    if (job.animations.empty()) {
        return;
    }
    if (job.animations.front().model != active_) {
        activate(job.animations.front().model);
    }
    playback_.choose(job.animations.front().index);
    playback_.seek(job.request.pose.time.value_or(0.0));
    playback_.play(!job.request.pose.time);
}

void SceneEditor::take_camera(const RenderJob& job) {
    const CameraOptions& wanted = job.request.camera;
    if (job.file_camera && job.file_camera->model != active_ && !playback_.is_posed()) {
        activate(job.file_camera->model);
    }
    if (job.file_camera && job.file_camera->model == active_ && !wanted.yfov && !wanted.orthographic &&
        wanted.zoom.empty()) {
        set_camera(job.file_camera->index);
    } else if (!job.is_framed || wanted.target) {
        free_camera().place(job.camera, Subject(stage_.scene, {.up = wanted.up_or_default()}).bounds());
    } else {
        // The picture's shape may still change, so the navigator does the framing.
        look_from(wanted.view, job.zoomed);
    }
}

Request SceneEditor::request(bool refits, bool& is_exact) const {
    is_exact &= !differs_from_files_;
    Request found{
        .load = stage_.load, .scene = stage_.scene_index, .decals = stage_.decals, .parts = parts_.patterns(is_exact)};
    if (has_own_name_) {
        found.models.push_back(stage_.model);
    }
    for (const Model& model : models_) {
        found.models.push_back(model.file.string());
    }
    if (playback_.is_posed()) {
        std::vector<std::string> names(stage_.info.animations.size());
        std::ranges::transform(stage_.info.animations, names.begin(), &AssetInfo::Animation::name);
        found.pose = {entry_name(names, playback_.animation()), playback_.time()};
    }
    if (const std::optional<uint32_t> index = variant()) {
        found.pose.variant = entry_name(stage_.info.variants, *index);
    }
    // Settings cannot pose one model and leave another that has the same animation or variant.
    is_exact &= models_.size() <= 1 || (!found.pose.animation && !found.pose.variant);
    const CameraOptions exact = navigator_.exact_options();
    if (refits) {
        found.camera = navigator_.framing_options(stage_.scene);
    } else if (camera_ && active_ == models_.front().id) {
        found.camera = {
            .name = entry_name(stage_.info.cameras, *camera_), .shift = exact.shift, .framing = exact.framing};
    } else {
        found.camera = exact;
    }
    found.output.size = navigator_.projection().size;
    return found;
}

}  // namespace bindery::app
