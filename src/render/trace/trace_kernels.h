#pragma once

#include "render/trace/light_tables.h"

namespace bindery::render {

/// The queues of paths, and the kernels that take them onto a tile's film.
class TraceKernels {
public:
    TraceKernels(Context& context, const FrameGroup& frame_group);

    void prepare(GpuScene& scene);
    /// Follows a scene that has been uploaded.
    void update(const GpuScene& scene, const scene::DrawState& state);

    /// Makes room for a frame of so many paths, and fills in the job's account of that room and of the lights.
    void reserve(uint64_t all_paths, wgsl::TraceJob& job);

    void weigh_lights(Recorder& recorder, GpuScene& scene, const TileView& view, const wgsl::TraceJob& job);
    void build_guide(Recorder& recorder, const gpu::Buffer& histograms, const wgsl::TraceJob& job) {
        lights_.build_guide(recorder, histograms, job);
    }
    /// Empties the queues, and chooses the blocks that take part. From sample 0, the film starts empty too. Call this
    /// at most once a submission.
    void start_stage(Recorder& recorder, const TileView& view, const gpu::Buffer& film, const wgsl::TraceJob& job);
    void trace(Recorder& recorder, GpuScene& scene, const TileView& view, const wgsl::TraceJob& job, uint32_t rounds);
    /// The film of the stage that was started last.
    void resolve(Recorder& recorder, const TileView& view, const wgsl::TraceJob& job, WGPUBuffer denoised);

    bool is_pending() const { return progress_.pending(); }
    /// Once nothing is pending: the last round of the latest `trace`.
    wgsl::TraceRound latest_round() const;

private:
    Context& context_;
    const FrameGroup& frame_group_;
    WGPUBindGroupLayout trace_layout_;
    WGPUBindGroupLayout choose_layout_;
    WGPUBindGroupLayout resolve_layout_;
    const gpu::ComputePipeline* choose_blocks_ = nullptr;
    const gpu::ComputePipeline* advance_ = nullptr;
    const gpu::ComputePipeline* extend_ = nullptr;
    const gpu::ComputePipeline* shade_ = nullptr;
    const gpu::ComputePipeline* resolve_ = nullptr;
    LightTables lights_;
    RowTexture first_clusters_;
    GrowingBuffer paths_;
    gpu::Buffer film_;
    uint32_t widest_ = 0;  ///< The most paths that the stage has had in a round.
    gpu::Readback progress_;
};

}  // namespace bindery::render
