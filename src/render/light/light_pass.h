#pragma once

#include "render/light/shadow_atlas.h"

namespace bindery::render {

/// The punctual lights as each camera sees them: their records, their shadow maps, and the grid that bins them.
class LightPass final : public Pass {
public:
    explicit LightPass(RasterKit& kit);

    void plan(FrameState& frame, const Scene& scene, const scene::DrawState& state) override;
    void prepare(FrameState& frame) override;
    /// Views share a batch while they need the same shadow maps.
    size_t batch_size(const FrameState& frame, std::span<const FrameView> views) const override;
    void encode(Recorder& recorder, FrameState& frame) override;

private:
    /// Sends the records if they differ from the last ones, and fills in the uniforms' account of them.
    void upload(FrameState& frame);

    Context& context_;
    WGPUBindGroupLayout layout_;
    const gpu::ComputePipeline* bin_ = nullptr;
    GrowingBuffer buffer_;
    std::vector<std::byte> sent_;
    std::vector<WorldLight> lights_;
    Bounds bounds_;
    ShadowPlan shadow_plan_;
    bool has_cascades_ = false;
    ShadowAtlas shadows_;
};

}  // namespace bindery::render
