#pragma once

#include <unordered_map>

#include "common/stage.h"
#include "viewer/navigator.h"
#include "viewer/outline.h"
#include "viewer/playback.h"

namespace bindery::app {

/// An open model, and what the user has done to it.
class Exhibit {
public:
    Exhibit(Stage stage, const Navigator& first_navigator);
    Exhibit(const Exhibit&) = delete;
    Exhibit& operator=(const Exhibit&) = delete;

    const Stage& stage() const { return stage_; }
    Look& look() { return stage_.look; }
    View view() const { return {&stage_.scene, revision_, navigator_.sight(), stage_.look}; }
    Outline& outline() { return outline_; }
    Playback& playback() { return playback_; }
    /// Poses the scene, and follows the file's camera if one is chosen.
    void advance(double seconds);
    void resize(Size size) { navigator_.resize(size); }

    /// For moving the camera, which leaves the file's.
    Navigator& steer();
    std::optional<uint32_t> camera() const { return camera_; }
    void set_camera(uint32_t camera);
    void reset_camera();
    /// The selection, or else everything.
    void frame();

    std::optional<uint32_t> variant() const { return variant_; }
    void set_variant(std::optional<uint32_t> variant);

    NodeId selection() const { return selection_; }
    void select(NodeId node);
    /// Of what is visible of the selection.
    const Bounds& selection_bounds() const { return selection_bounds_; }

    void set_transform(NodeId node, const Transform& transform);
    void set_visible(NodeId node, bool visible);
    /// Hides all but the node, what is below it and its ancestors.
    void isolate(NodeId node);
    /// Undoes the two above; what the file hides stays hidden.
    void show_all();
    bool hides_any() const { return !first_visibility_.empty(); }

private:
    void change_visibility(NodeId node, bool visible);
    void edited();

    Stage stage_;
    Navigator navigator_;
    Outline outline_{stage_.scene};
    Playback playback_{stage_.info.animations};
    uint64_t revision_ = next_revision();
    std::optional<uint32_t> camera_;
    std::optional<uint32_t> variant_;
    NodeId selection_;
    Bounds selection_bounds_;
    std::unordered_map<uint32_t, std::pair<NodeId, bool>> first_visibility_;  ///< By node index.
};

}  // namespace bindery::app
