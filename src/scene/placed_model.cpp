#include "scene/placed_model.h"

#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <utility>

#include "scene/affine.h"
#include "scene/names.h"

namespace bindery::scene {

std::vector<std::string> animation_names(const asset::Model& model) {
    std::vector<std::string> names;
    names.reserve(model.info.animations.size());
    for (const AssetInfo::Animation& animation : model.info.animations) {
        names.push_back(animation.name);
    }
    return names;
}

void PlacedModel::add_lights_and_cameras(std::span<const uint32_t> drawn) {
    const asset::Model& model = context_.model;
    context_.lenses = model.cameras;
    context_.light_slots.resize(model.lights.size());
    for (uint32_t camera = 0; camera < model.cameras.size(); ++camera) {
        cameras_.push_back({camera, none});
    }
    for (const uint32_t slot : drawn) {
        const uint32_t node = slot - file.slots.first;
        const asset::NodeDetail& detail = model.detail_of(model.nodes[node]);
        if (detail.light != none) {
            context_.light_slots[detail.light].push_back(slot);
            context_.lights.add(slot, model.lights[detail.light]);
        }
        if (detail.camera != none && cameras_[detail.camera].node == none) {
            cameras_[detail.camera].node = node;
        }
    }
    for (uint32_t node = 0; !cameras_.empty() && node < model.nodes.size(); ++node) {
        const uint32_t camera = model.detail_of(model.nodes[node]).camera;
        if (camera != none && cameras_[camera].node == none) {
            cameras_[camera].node = node;
        } else if (camera != none && cameras_[camera].node != node) {
            cameras_.push_back({camera, node});
        }
    }
}

void PlacedModel::restructure(std::span<const uint32_t> slots) {
    if (clip_ && clip_->covers(slots)) {
        clip_.reset();
    }
}

void PlacedModel::check(const AnimationTime& time) const {
    if (time.animation >= context_.model.animations.size()) {
        checked_index("animation", time.animation, animation_names(context_.model));
    }
    if (std::isnan(time.seconds)) {
        fail(ErrorCode::InvalidArgument, "the time is not a number");
    }
}

void PlacedModel::animate(uint32_t animation, double seconds) {
    const std::vector<asset::Animation>& animations = context_.model.animations;
    check({animation, seconds});
    if (blended_ != none) {
        rewind(context_, animations[std::exchange(blended_, none)]);
    }
    if (animation != playing_ && playing_ != none) {
        rewind(context_, animations[playing_]);
        clip_.reset();
    }
    playing_ = animation;
    if (!clip_) {
        clip_.emplace(context_, animations[animation]);
    }
    clip_->play(seconds);
    context_.hierarchy.update();
}

void PlacedModel::blend(AnimationTime from, AnimationTime to, float share) {
    check(from);
    check(to);
    if (!(share >= 0.0F && share <= 1.0F)) {
        fail(ErrorCode::InvalidArgument, "the share is {}; expected 0 to 1", share);
    }
    if (share < 0.5F) {
        std::swap(from, to);
        share = 1.0F - share;
    }
    animate(from.animation, from.seconds);
    Hierarchy& hierarchy = context_.hierarchy;
    std::map<uint32_t, Transform> transforms;
    std::map<uint32_t, float> weights;
    for (const uint32_t animation : {from.animation, to.animation}) {
        for (const asset::Channel& channel : context_.model.animations[animation].channels) {
            const uint32_t slot = context_.slot_of(channel);
            if (channel.property <= asset::Property::Scale && hierarchy.is_node(slot)) {
                transforms[slot] = hierarchy.local(slot);
            } else if (channel.property == asset::Property::Weights) {
                const ObjectList::Weights own = context_.objects.weights(slot);
                for (uint32_t index = own.first; index < own.first + own.stored.size(); ++index) {
                    weights[index] = context_.pool.morph_weights[index];
                }
            }
        }
    }
    animate(to.animation, to.seconds);
    for (const auto& [slot, first] : transforms) {
        const Transform& second = hierarchy.local(slot);
        hierarchy.set_local(slot, {glm::mix(first.translation, second.translation, double{share}),
                                   glm::slerp(glm::normalize(first.rotation), glm::normalize(second.rotation), share),
                                   glm::mix(first.scale, second.scale, share)});
    }
    for (const auto& [index, first] : weights) {
        context_.pool.morph_weights.set(index, glm::mix(first, context_.pool.morph_weights[index], share));
    }
    blended_ = from.animation;
}

std::vector<std::string> PlacedModel::camera_names() const {
    const asset::Model& model = context_.model;
    std::vector<std::string> names = model.info.cameras;
    names.resize(cameras_.size());
    for (size_t i = 0; i < names.size(); ++i) {
        if (names[i].empty() && cameras_[i].node != none) {
            names[i] = model.nodes[cameras_[i].node].name;
        }
    }
    return names;
}

// Of the nodes that share a camera, one may have the camera's own name. That name then means the node.
uint32_t PlacedModel::find_camera(std::string_view name) const {
    const std::vector<std::string>& own_names = context_.model.info.cameras;
    const bool names_a_camera = std::ranges::find(own_names, name) != own_names.end();
    for (uint32_t i = 0; !name.empty() && i < cameras_.size(); ++i) {
        const auto [camera, node] = cameras_[i];
        if (node != none && context_.model.nodes[node].name == name && (!names_a_camera || own_names[camera] == name)) {
            return i;
        }
    }
    return find_name("camera", name, camera_names());
}

Camera PlacedModel::camera(uint32_t index) {
    const auto [lens, node] =
        cameras_[index < cameras_.size() ? index : checked_index("camera", index, camera_names())];
    Camera camera{.lens = context_.lenses[lens]};
    if (node == none) {
        return camera;
    }
    context_.hierarchy.update();
    const DMat4 world = to_matrix(context_.pool.instances[file.slots.first + node]);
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
