#pragma once

#include "render/scene/scene_cache.h"
#include "render/view/view_pass.h"

namespace bindery::render {

/// Runs the passes of a frame in order. After a call throws, it and its cache are of no more use.
class FrameGraph {
public:
    /// The most pixels in a batch of several views. That is enough to fill a GPU.
    static constexpr uint64_t max_batch_pixels = 1 << 21;
    /// Whether views of this scene can share their dispatches, in a multiview context.
    static bool can_batch(const scene::DrawState& state, const Look& look);

    /// Without `scenes`, it has a cache of its own.
    explicit FrameGraph(Context& context, std::shared_ptr<SceneCache> scenes = {});

    /// Brings the GPU's copy of the scene up to date, and keeps all else that drawing the frame needs. It does
    /// not meter: a look without an exposure has 1. `first_view` and `only_object` are as in FrameState.
    void set_up(const Scene& scene, const Viewpoint& camera, const Look& look, const Output& output,
                size_t first_view = 0, uint32_t only_object = 0);
    /// For a caller that adds views before `submit`.
    std::vector<FrameView>& views() { return frame_.views; }
    RowTexture& view_rows() { return kit_.frame_group.view_rows(); }
    /// Keeps the next frame from counting as a later one of its scene, for which it would compile occlusion culling.
    void discount_frame() { has_drawn_scene_ = frame_.culls_occluded; }
    /// Records and submits the frame that was set up.
    void submit(gpu::PassTimer* timer);
    bool is_pending() const;
    /// Once nothing is pending: returns true if a list overflowed, and the frame must be submitted again.
    bool grow_overflowed_lists();
    /// After that: submits the frame's next slice, or finishes it and returns false.
    bool submit_next_slice(gpu::PassTimer* timer);

    const FrameState& frame() const { return frame_; }
    FrameReads& reads() { return reads_; }
    /// Of a frame with one view. They throw ErrorCode::InvalidArgument if it has no such output, or that was taken.
    ViewVectors take(const ViewOutputs& wanted, const scene::InstanceLabels* labels = nullptr);
    /// Asks about a pixel of the frame that finished last.
    void pick(const glm::ivec2& pixel) { pick_.pick(frame_, pixel); }
    std::optional<Pick> take_pick(const Scene& scene) { return pick_.take_pick(scene); }

private:
    template <class P, class... Arguments>
    Pass* own(Arguments&... arguments) {
        return owned_.emplace_back(std::make_unique<P>(arguments...)).get();
    }

    size_t batch_size(std::span<const FrameView> views) const;
    void begin_batch(std::span<const FrameView> batch);
    std::vector<GrowableList*> lists() const;
    void end_submission(Recorder& recorder);

    Context& context_;
    std::shared_ptr<SceneCache> scenes_;
    FrameState frame_;
    FrameReads reads_;
    RasterKit kit_;
    GBufferPass aovs_;
    GBufferPass pick_;
    ViewPass view_;
    std::vector<std::unique_ptr<Pass>> owned_;
    std::vector<Pass*> passes_;
    uint64_t scene_serial_;
    bool has_drawn_scene_ = false;
    bool can_batch_ = false;
    size_t first_view_ = 0;
    uint64_t largest_tile_ = 0;  ///< Its pixels.
    gpu::Submission submission_;
};

}  // namespace bindery::render
