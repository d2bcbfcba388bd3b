#include "scene/temporary_pose.h"

#include "scene/checks.h"
#include "scene/scene_impl.h"

namespace bindery::scene {

TemporaryPose::TemporaryPose(const Scene& scene, std::span<const NodeId> nodes) : scene_(*scene.impl_) {
    const Hierarchy& hierarchy = scene_.hierarchy;
    for (const NodeId node : nodes) {
        const uint32_t slot = scene_.slot(node);
        saved_.push_back({node, hierarchy.local(slot), hierarchy.uses_matrix(slot), hierarchy.visible(slot)});
    }
}

TemporaryPose::~TemporaryPose() {
    for (const auto& [node, transform, uses_matrix, visible] : saved_) {
        if (has_moved_ && scene_.contains(node)) {
            scene_.hierarchy.set_local(node.index, transform);
            if (uses_matrix) {
                scene_.hierarchy.use_matrix_again(node.index);
            }
        }
        if (has_hidden_ && scene_.contains(node)) {
            scene_.hierarchy.set_visible(node.index, visible);
        }
    }
}

void TemporaryPose::set(std::span<const Transform> transforms, std::span<const uint8_t> visible) {
    has_moved_ |= !transforms.empty();
    has_hidden_ |= !visible.empty();
    for (size_t i = 0; i < transforms.size(); ++i) {
        check_transform(transforms[i]);
        scene_.hierarchy.set_local(scene_.slot(saved_[i].node), transforms[i]);
    }
    for (size_t i = 0; i < visible.size(); ++i) {
        scene_.hierarchy.set_visible(scene_.slot(saved_[i].node), visible[i] != 0);
    }
}

}  // namespace bindery::scene
