#pragma once

#include <deque>

#include "render/core/frame_group.h"
#include "render/denoise/network.h"

namespace bindery::render {

/// Denoises the signals of a film, and estimates where that has done good. shaders/denoise/blend.wgsl reads the
/// results.
class Denoiser {
public:
    /// The pixels around a tile that matter to it. The network sees further, but too faintly to leave a seam.
    static constexpr int margin = 48;

    Denoiser(Context& context, const FrameGroup& frame_group);

    /// Drops any work that is left.
    void start(const gpu::Buffer& film, const wgsl::TraceJob& job);
    /// Records about a tenth of a second of a laptop's work. Returns whether that was the last.
    bool advance(Recorder& recorder, const TileView& view);
    const gpu::Buffer& results() const { return results_.get(); }

private:
    double products_in_slice() const;
    /// Runs a kernel of shaders/denoise/exchange.wgsl, with a workgroup for each square of `side` pixels.
    void add_exchange(const gpu::ComputePipeline* kernel, const gpu::Buffer& tensor, const wgsl::Batch& batch,
                      int side);

    Context& context_;
    const FrameGroup& frame_group_;
    WGPUBindGroupLayout layout_;
    Network network_;
    const gpu::ComputePipeline* gather_ = nullptr;
    const gpu::ComputePipeline* keep_ = nullptr;
    const gpu::ComputePipeline* estimate_risk_ = nullptr;
    GrowingBuffer results_;
    gpu::Buffer film_;
    wgsl::TraceJob job_;
    TileView view_;  ///< Of the slice that is being recorded.
    std::deque<NetworkTask> tasks_;
};

}  // namespace bindery::render
