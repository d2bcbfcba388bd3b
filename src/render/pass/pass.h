#pragma once

#include <functional>

#include "render/core/frame_group.h"
#include "render/core/frame_reads.h"
#include "render/core/recorder.h"
#include "render/scene/gpu_scene.h"

namespace bindery::render {

/// False if only AOVs are wanted.
inline bool has_picture(const Output& output) {
    return !output.aovs.any() || output.read_back || output.linear || output.view != nullptr || output.layer != nullptr;
}

/// One of a frame's views.
struct FrameView {
    Viewpoint camera;
    /// As in wgsl::View.
    uint32_t first_own_row = 0;
    uint32_t own_instances = 0;
};

/// What the passes of a frame share. A frame is all the views that are drawn from one upload of the scene. They are
/// encoded in batches, each of which is one submission.
struct FrameState {
    std::vector<FrameView> views;
    std::span<const FrameView> batch;  ///< Those that are being encoded.
    size_t first_view = 0;             ///< The index of the batch's first view in the caller's arrays.
    Viewpoint camera;                  ///< That view's. The others differ in their poses and lenses alone.
    uint32_t only_object = 0;          ///< If not 0, the others are hidden.
    Look look;
    Output output;
    std::shared_ptr<LayerSink> layer;  ///< Of `output`. It is held only while the frame is unfinished.
    GpuScene* scene = nullptr;
    FrameReads* reads = nullptr;
    bool is_new_scene = false;    ///< `scene` has just replaced another, so what was cached of that is stale.
    bool culls_occluded = false;  ///< Occlusion culling pays only from a scene's second frame on.
    bool is_redraw = false;       ///< A list overflowed, so what the last attempt cached may be incomplete.

    LightNeeds lights;                       ///< A pass sets this in `plan`.
    uint64_t list_pixel_limit = UINT64_MAX;  ///< Of a tile. It is lowered when a list outgrows the largest buffer.
    uint64_t film_pixel_limit = UINT64_MAX;  ///< Of a traced tile, with this margin around it.
    uint32_t film_margin = 0;

    // In `encode`, each pass fills in its part of these for the passes after it.
    std::vector<wgsl::Frame> uniforms;  ///< For each view of the batch. Shaders read what all share from the first.
    std::vector<wgsl::View> view_uniforms;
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
    bool draws_color() const { return has_picture(output); }

    wgsl::Frame& uniform() { return uniforms.front(); }
    const wgsl::Frame& uniform() const { return uniforms.front(); }
    /// Both push the uniforms of the whole batch, with this one for its first view.
    gpu::UniformSlice push(gpu::UniformArena& arena, const wgsl::Frame& first) const;
    gpu::UniformSlice push(gpu::UniformArena& arena, const wgsl::View& first);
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
    /// How many of these views, from the first on, it can encode in one batch.
    virtual size_t batch_size(const FrameState& /*frame*/, std::span<const FrameView> views) const {
        return views.size();
    }
    /// Records the commands of one batch. It is called again if the frame must be redrawn.
    virtual void encode(Recorder& recorder, FrameState& frame) = 0;
    /// Whether something that it reads back has yet to arrive.
    virtual bool is_pending() const { return false; }
};

}  // namespace bindery::render
