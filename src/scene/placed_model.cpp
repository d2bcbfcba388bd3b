#include "scene/placed_model.h"

#include <cmath>

#include "scene/affine.h"
#include "scene/names.h"

namespace bindery::scene {
namespace {

uint32_t camera_of(const asset::Model& model, uint32_t node) {
    const uint32_t detail = model.nodes[node].detail;
    return detail == none ? none : model.node_details[detail].camera;
}

}  // namespace

std::vector<std::string> animation_names(const asset::Model& model) {
    std::vector<std::string> names;
    names.reserve(model.info.animations.size());
    for (const AssetInfo::Animation& animation : model.info.animations) {
        names.push_back(animation.name);
    }
    return names;
}

std::vector<std::string> camera_names(const asset::Model& model, std::string_view wanted) {
    std::vector<std::string> names = model.info.cameras;
    const bool names_a_camera = std::find(names.begin(), names.end(), wanted) != names.end();
    for (uint32_t node = 0; !names_a_camera && node < model.nodes.size(); ++node) {
        const uint32_t camera = camera_of(model, node);
        if (camera != none && (names[camera].empty() || model.nodes[node].name == wanted)) {
            names[camera] = model.nodes[node].name;
        }
    }
    return names;
}

void PlacedModel::add_lights_and_cameras(std::span<const uint32_t> drawn) {
    const asset::Model& model = stage_.model;
    stage_.lenses = model.cameras;
    stage_.light_slots.resize(model.lights.size());
    camera_nodes_.resize(model.cameras.size(), none);
    for (const uint32_t slot : drawn) {
        const uint32_t node = slot - file.slots.first;
        if (model.nodes[node].detail == none) {
            continue;
        }
        const asset::NodeDetail& detail = model.node_details[model.nodes[node].detail];
        if (detail.light != none) {
            stage_.light_slots[detail.light].push_back(slot);
            stage_.lights.add(slot, model.lights[detail.light]);
        }
        if (detail.camera != none && camera_nodes_[detail.camera] == none) {
            camera_nodes_[detail.camera] = node;
        }
    }
}

void PlacedModel::restructure(std::span<const uint32_t> slots) {
    if (clip_ && clip_->covers(slots)) {
        clip_.reset();
    }
}

void PlacedModel::animate(uint32_t animation, double seconds) {
    const std::vector<asset::Animation>& animations = stage_.model.animations;
    if (animation >= animations.size()) {
        checked_index("animation", animation, animation_names(stage_.model));
    }
    if (std::isnan(seconds)) {
        fail(ErrorCode::InvalidArgument, "the time is not a number");
    }
    if (animation != playing_ && playing_ != none) {
        rewind(stage_, animations[playing_]);
        clip_.reset();
    }
    playing_ = animation;
    if (!clip_) {
        clip_.emplace(stage_, animations[animation]);
    }
    clip_->play(seconds);
    stage_.hierarchy.update();
}

// The first of the file's nodes that holds the camera, those that are drawn first; or `none`.
uint32_t PlacedModel::camera_node(uint32_t camera) {
    for (uint32_t node = 0; camera_nodes_[camera] == none && node < stage_.model.nodes.size(); ++node) {
        camera_nodes_[camera] = camera_of(stage_.model, node) == camera ? node : none;
    }
    return camera_nodes_[camera];
}

Camera PlacedModel::camera(uint32_t index) {
    const uint32_t node = camera_node(checked_index("camera", index, stage_.model.info.cameras));
    Camera camera{.lens = stage_.lenses[index]};
    if (node == none) {
        return camera;
    }
    stage_.hierarchy.update();
    const DMat4 world = to_matrix(stage_.state.placements[file.slots.first + node]);
    const DVec3 up(world[1]);
    const DVec3 back(world[2]);
    // glTF ignores a camera's scale. One that is flattened has no orientation left.
    if (std::isnormal(glm::length(glm::cross(up, back)))) {
        camera.rotation = Camera::look_at(back, DVec3(0.0), up).rotation;
    }
    camera.position = DVec3(world[3]);
    return camera;
}

}  // namespace bindery::scene
