#pragma once

#include "render/renderer_impl.h"
#include "scene/temporary_pose.h"

namespace bindery::render {

/// Poses a scene for each view, as ViewPoses say.
class ViewPoser {
public:
    /// Throws ErrorCode::InvalidArgument unless the lists suit so many views.
    ViewPoser(const Scene& scene, const ViewPoses& poses, size_t views);

    bool is_still() const { return poses_.empty(); }
    void pose(size_t view);

private:
    const ViewPoses& poses_;
    scene::TemporaryPose nodes_;
    std::optional<size_t> posed_;
};

/// Views of one size, for the caller's arrays.
struct ViewJob {
    const Scene& scene;
    std::span<const Camera> cameras;
    Size size;
    Look look;  ///< With an exposure.
    ViewArrays arrays;
    std::function<void(size_t view)> pose;  ///< Empty if the scene stays as it is.
    uint32_t only_object = 0;               ///< As in FrameState.
};

/// As Renderer::start_views, for arguments that have been checked.
PendingViews start_job(Renderer::Impl& renderer, const ViewJob& job);
bool poll(Renderer::Impl& renderer, const PendingViews& views);
void wait_for(Renderer::Impl& renderer, const PendingViews& views);

ViewOutputs outputs_in(const ViewArrays& arrays);

}  // namespace bindery::render
