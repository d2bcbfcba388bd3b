#pragma once

#include <bindery/scene.h>

namespace bindery::scene {

/// Moves and hides some nodes for a while, and then puts them back exactly.
class TemporaryPose {
public:
    /// Throws ErrorCode::InvalidArgument for a stale id.
    TemporaryPose(const Scene& scene, std::span<const NodeId> nodes);
    TemporaryPose(const TemporaryPose&) = delete;
    TemporaryPose& operator=(const TemporaryPose&) = delete;
    ~TemporaryPose();

    /// Each is empty, or has an entry for each node.
    void set(std::span<const Transform> transforms, std::span<const uint8_t> visible);

private:
    struct Saved {
        NodeId node;
        Transform transform;
        bool uses_matrix;
        bool visible;
    };

    Scene::Impl& scene_;
    std::vector<Saved> saved_;
    bool has_moved_ = false;
    bool has_hidden_ = false;
};

}  // namespace bindery::scene
