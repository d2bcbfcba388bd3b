#pragma once

#include <bindery/scene.h>

#include "scene/clip.h"

namespace bindery::scene {

/// One model in a scene, with its own animation state, lights and cameras.
class PlacedModel {
public:
    PlacedModel(const FileSlots& slots, ResourceSet& its_set, uint32_t its_root, AnimationContext context)
        : file(slots), set(its_set), root(its_root), context_(std::move(context)) {}
    PlacedModel(const PlacedModel&) = delete;
    PlacedModel& operator=(const PlacedModel&) = delete;

    /// `drawn` are the nodes of its chosen scene, in scene order.
    void add_lights_and_cameras(std::span<const uint32_t> drawn);

    /// As Scene's calls of these names.
    void animate(uint32_t animation, double seconds);
    void blend(AnimationTime from, AnimationTime to, float share);
    Camera camera(uint32_t index);
    std::vector<std::string> camera_names() const;
    uint32_t find_camera(std::string_view name) const;

    /// Call it when these nodes, which are sorted, gain a child, are moved or are removed.
    void restructure(std::span<const uint32_t> slots);

    void forget_clip() { clip_.reset(); }

    const FileSlots& file;
    ResourceSet& set;
    const uint32_t root;  ///< The added node that is its parent, or `none`.

private:
    /// The file's indices. A camera that no node holds is at the origin.
    struct CameraNode {
        uint32_t camera;
        uint32_t node;
    };

    void check(const AnimationTime& time) const;

    AnimationContext context_;
    std::vector<CameraNode> cameras_;  ///< In the order of `camera_names`. Of a camera's nodes, a drawn one is first.
    uint32_t playing_ = none;
    uint32_t blended_ = none;  ///< A second animation that has a share in the pose.
    std::optional<Clip> clip_;
};

/// The names to find a model's things by, and to list as choices.
std::vector<std::string> animation_names(const asset::Model& model);

}  // namespace bindery::scene
