#pragma once

#include "render/view/view_pass.h"

namespace bindery::render {

/// Draws what glass shows: the scene without its transmissive surfaces, in linear light, with blurred mip levels.
class TransmissionPass final : public Pass {
public:
    TransmissionPass(Context& context, ViewPass& view_pass);

    void prepare(FrameState& frame) override;
    void encode(Recorder& recorder, FrameState& frame) override;

private:
    void resize(Size size, uint32_t layers);
    /// From `stack_` into the layers.
    void unstack(Recorder& recorder, uint32_t views) const;
    void blur(Recorder& recorder, uint32_t views) const;

    Context& context_;
    ViewPass& view_pass_;
    WGPUBindGroupLayout layout_;
    WGPUBindGroupLayout unstack_layout_;
    const gpu::ComputePipeline* blur_ = nullptr;
    const gpu::ComputePipeline* unstack_ = nullptr;
    Size size_;
    uint32_t layers_ = 0;
    gpu::TextureView stack_;  ///< What the views are drawn into. Outside a multiview context, that is the first level.
    gpu::TextureView view_;
    gpu::TextureView none_;
    std::vector<gpu::TextureView> levels_;
};

}  // namespace bindery::render
