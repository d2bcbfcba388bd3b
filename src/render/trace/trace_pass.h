#pragma once

#include <deque>

#include "render/denoise/denoiser.h"
#include "render/paint/decal_pass.h"
#include "render/trace/film.h"
#include "render/trace/pacer.h"
#include "render/trace/trace_kernels.h"
#include "render/view/view_pass.h"

namespace bindery::render {

/// Throws ErrorCode::InvalidArgument or ErrorCode::Unsupported if this renderer cannot trace so.
void check_trace(const Trace& trace, const Context& context);

/// Traces a frame in slices that each are a submission of their own. A few paths first learn where the sky is seen
/// from. Then each tile takes its samples stage by stage, and is denoised.
class TracePass final : public Pass {
public:
    TracePass(RasterKit& kit, ViewPass& view_pass) : kit_(kit), view_pass_(view_pass) {}

    void plan(FrameState& frame, const Scene& scene, const scene::DrawState& state) override;
    void prepare(FrameState& frame) override;
    void update(FrameState& frame, const Scene& scene, const scene::DrawState& state) override;
    /// Records the first slice.
    void encode(Recorder& recorder, FrameState& frame) override;
    bool is_pending() const override { return resources_ && resources_->kernels.is_pending(); }

private:
    /// All that a picture depends on but its number of samples. While it stays the same, samples accumulate.
    struct Inputs {
        uint64_t scene_version = 0;
        std::array<uint64_t, 3> state_versions{};
        Viewpoint camera;
        Look look;

        bool operator==(const Inputs&) const = default;
    };

    /// From the first traced frame of a scene on.
    struct Resources {
        explicit Resources(RasterKit& kit)
            : kernels(kit.context, kit.frame_group),
              film(kit.context.device),
              histograms(kit.context.device, "histograms of the sky's light"),
              decals(kit.context, kit.frame_group) {}

        TraceKernels kernels;
        Film film;
        GrowingBuffer histograms;
        DecalPass decals;
        Pacer pacer;
        gpu::TextureView underlay;
        glm::ivec2 underlay_size{0};
        std::optional<Inputs> inputs;
    };

    /// One stage of samples, for a tile or for learning.
    struct Step {
        wgsl::TraceJob job;
        Size picture;
        gpu::Buffer film;
        std::optional<Tile> finished_tile;

        double paths() const { return 1.0 * job.film_size.x * job.film_size.y * (job.end_sample - job.first_sample); }
    };

    /// Also gives `job_` the guide.
    void plan_learning(const FrameState& frame, bool is_learnt);
    void plan_tiles(const FrameState& frame, uint32_t first_sample);
    TileView view_of(const FrameState& frame, const Tile& tile) const;
    /// With the lens of the decals' bins.
    TileView view_for_paths(const FrameState& frame, Size picture) const;
    void bin_decals(Recorder& recorder, const FrameState& frame);
    void start_step(Recorder& recorder, FrameState& frame);
    void trace_slice(Recorder& recorder, FrameState& frame);
    /// Reads the last slice's progress, and goes on with its step or the next.
    void finish_slice(Recorder& recorder, FrameState& frame);
    void finish_step(Recorder& recorder, FrameState& frame);
    void deliver(Recorder& recorder, FrameState& frame, const Tile& tile);

    RasterKit& kit_;
    ViewPass& view_pass_;
    std::optional<Resources> resources_;
    std::optional<Denoiser> denoiser_;
    wgsl::TraceJob job_;
    wgsl::Frame uniform_;  ///< The frame's, but for the view of the decals' bins.
    WGPUTextureView decal_bins_ = nullptr;
    uint32_t samples_on_film_ = 0;  ///< Of a finished frame, if the film has all of it; otherwise 0.

    std::vector<Tile> tiles_;
    std::deque<Step> steps_;  ///< Those that are left, from the present one on.
    double all_paths_ = 0;
    double finished_paths_ = 0;
    uint64_t finished_rays_ = 0;
};

}  // namespace bindery::render
