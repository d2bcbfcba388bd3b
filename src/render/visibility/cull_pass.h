#pragma once

#include "render/core/frame_group.h"
#include "render/core/recorder.h"
#include "render/scene/gpu_scene.h"

namespace bindery::render {

/// Lists the clusters of a batch that a tile can see, and writes the indirect command that draws them. Whoever draws
/// them empties the list.
class CullPass {
public:
    /// Another test than the view's: the kernel of a module with its own `survives`, and what that reads at binding 6.
    struct Test {
        const gpu::ComputePipeline* kernel = nullptr;
        WGPUBuffer data = nullptr;
    };

    CullPass(Context& context, const FrameGroup& frame_group);

    void prepare();
    /// `file` has the function `survives`.
    const gpu::ComputePipeline* request(std::string_view file);
    /// Needed only for `build_pyramid`.
    void prepare_pyramid();

    /// Summarises the depths that have been drawn so far, for the batches that test occlusion.
    void build_pyramid(Recorder& recorder, const TileView& view, WGPUBuffer visibility);
    /// Calls `draw` after culling each page that has clusters with any of `traits`. `occlusion` is a wgsl::occlusion_.
    void for_each_batch(Recorder& recorder, GpuScene& scene, const TileView& view, uint32_t traits, uint32_t occlusion,
                        const std::function<void(const wgsl::Batch&)>& draw, const Test* test = nullptr);

    const gpu::Buffer& visible() const { return visible_.get(); }
    const gpu::Buffer& pyramid() const { return pyramid_.get(); }
    const gpu::Buffer& command() const { return command_.get(); }

private:
    void encode(Recorder& recorder, GpuScene& scene, const TileView& view, const wgsl::Batch& batch, const Test* test);

    Context& context_;
    const FrameGroup& frame_group_;
    WGPUBindGroupLayout layout_;
    const gpu::ComputePipeline* cull_ = nullptr;
    WGPUBindGroupLayout pyramid_layout_;
    const gpu::ComputePipeline* build_pyramid_ = nullptr;
    GrowingBuffer pyramid_;
    GrowingBuffer was_hidden_;
    GrowingBuffer visible_;
    GrowingBuffer command_;
};

}  // namespace bindery::render
