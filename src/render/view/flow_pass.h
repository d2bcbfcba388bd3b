#pragma once

#include "render/view/gbuffer_pass.h"

namespace bindery::render {

/// Finds the optical flow from the view before to each view of the batch. The first of those may have been in an
/// earlier frame, with another pose, so the points of each batch's last view are kept.
class FlowPass final : public Pass {
public:
    FlowPass(RasterKit& kit, const GBufferPass& aovs);

    void prepare(FrameState& frame) override;
    void encode(Recorder& recorder, FrameState& frame) override;

private:
    RasterKit& kit_;
    const GBufferPass& aovs_;
    WGPUBindGroupLayout layout_;
    const gpu::ComputePipeline* find_ = nullptr;
    /// The first stays as it is during a frame, which may be drawn again.
    GrowingBuffer before_frame_;
    GrowingBuffer latest_;
    GrowingBuffer flows_;
};

}  // namespace bindery::render
