#pragma once

#include "render/context.h"
#include "render/growing_buffer.h"
#include "render/light/shadow_plan.h"
#include "render/recorder.h"

namespace bindery::render {

/// The punctual lights as one camera sees them: their records, their shadow maps, and the grid that bins them.
class LightBuffer {
public:
    explicit LightBuffer(Context& context);

    void prepare(const std::vector<WorldLight>& lights);
    /// Sends the records if they differ from the last ones, and fills in the frame's account of them.
    void upload(const std::vector<WorldLight>& lights, const ShadowPlan& shadows, const Viewpoint& camera,
                wgsl::Frame& frame);
    void bin(Recorder& recorder, const wgsl::Frame& frame) const;

    const gpu::Buffer& buffer() const { return buffer_.get(); }

private:
    Context& context_;
    WGPUBindGroupLayout layout_;
    const gpu::ComputePipeline* bin_ = nullptr;
    GrowingBuffer buffer_;
    std::vector<std::byte> sent_;
};

}  // namespace bindery::render
