#pragma once

#include "render/effects/normal_pass.h"

namespace bindery::render {

/// Draws the highlighted nodes by themselves, and finds how much of each pixel they cover and how much of that is seen.
class HighlightPass {
public:
    explicit HighlightPass(RasterKit& kit);

    void prepare(GpuScene& scene);
    void encode(Recorder& recorder, GpuScene& scene, const TileView& view);

    /// How many pixels away a node can affect an outline of this width.
    static int reach(float width) { return static_cast<int>(std::ceil(width)); }
    const gpu::Buffer& shares() const { return shares_.get(); }

private:
    RasterKit& kit_;
    WGPUBindGroupLayout layout_;
    VisibilityPass::Opaque opaque_{.masked_traits = VisibilityPass::cut_by_alpha, .keep = VisibilityPass::Keep::Depth};
    const gpu::ComputePipeline* find_ = nullptr;
    GrowingBuffer depths_;
    GrowingBuffer shares_;
};

}  // namespace bindery::render
