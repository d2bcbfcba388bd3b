#pragma once

#include <functional>

#include "render/core/frame_group.h"
#include "render/core/recorder.h"
#include "render/scene/gpu_scene.h"

namespace bindery::render {

/// What the passes of a frame share.
struct FrameState {
    Viewpoint camera;
    Look look;
    Output output;
    std::shared_ptr<LayerSink> layer;  ///< Of `output`. It is held only while the frame is unfinished.
    std::unique_ptr<GpuScene> scene;
    bool is_new_scene = false;    ///< `scene` has just replaced another, so what was cached of that is stale.
    bool culls_occluded = false;  ///< Occlusion culling pays only from a scene's second frame on.
    bool is_redraw = false;       ///< A list overflowed, so what the last attempt cached may be incomplete.

    LightNeeds lights;                       ///< A pass sets this in `plan`.
    uint64_t list_pixel_limit = UINT64_MAX;  ///< Of a tile. It is lowered when a list outgrows the largest buffer.
    uint64_t film_pixel_limit = UINT64_MAX;  ///< Of a traced tile, with this margin around it.
    uint32_t film_margin = 0;

    // In `encode`, each pass fills in its part of these for the passes after it.
    wgsl::Frame uniform;
    Lighting lighting;
    std::vector<Tile> tiles;
    /// A pass that needs a further submission sets this. It is called once the present one has finished.
    std::function<void(Recorder&)> next_slice;

    // For FrameStats.
    double progress = 0.0;
    uint64_t rays = 0;
    float focus = 0.0F;
    std::vector<Warning> warnings;

    bool is_traced() const { return look.trace.samples > 0; }
};

/// One step of a frame. FrameGraph calls each function for all passes before it goes on to the next.
class Pass {
public:
    virtual ~Pass() = default;

    /// Reads the scene, before `frame.scene` is brought up to date.
    virtual void plan(FrameState& /*frame*/, const Scene& /*scene*/, const scene::DrawState& /*state*/) {}
    /// Requests pipelines for `frame.scene->profile()`. They compile while the scene is uploaded.
    virtual void prepare(FrameState& frame) = 0;
    /// Reads the scene after the upload. The application may change it from then on.
    virtual void update(FrameState& /*frame*/, const Scene& /*scene*/, const scene::DrawState& /*state*/) {}
    /// Records its commands. It is called again if the frame must be redrawn.
    virtual void encode(Recorder& recorder, FrameState& frame) = 0;
    /// Whether something that it reads back has yet to arrive.
    virtual bool is_pending() const { return false; }
};

}  // namespace bindery::render
