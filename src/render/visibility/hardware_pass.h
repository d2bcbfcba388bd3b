#pragma once

#include "render/core/append_buffer.h"
#include "render/core/frame_group.h"
#include "render/core/recorder.h"
#include "render/scene/gpu_scene.h"

namespace bindery::render {

/// The hardware rasteriser of Binding::Gpu. It draws depths and ids for the triangles that compute has listed for it.
class HardwarePass {
public:
    HardwarePass(Context& context, const FrameGroup& frame_group);

    void prepare(const SceneProfile& profile);
    /// For the kernel that fills `list`.
    std::vector<gpu::Constant> constants() const;

    void reserve(const Tile& tile);
    /// Starts a view, whose targets are then stale until `draw_listed`.
    void begin(const GpuScene& scene);
    const gpu::Buffer& list() { return triangles_.buffer(); }

    /// Draws what has been listed since the last call, and gives `view` the targets. Only their depths are sure to be
    /// right before `finish`.
    void draw_listed(Recorder& recorder, const GpuScene& scene, TileView& view, WGPUBuffer pyramid);
    /// Once every depth is in, in compute too. `pyramid` is read if the view culls what is occluded.
    void finish(Recorder& recorder, GpuScene& scene, const TileView& view, WGPUBuffer visibility, WGPUBuffer pyramid);

private:
    /// `step` is wgsl::step_depth, or another for the ids.
    void write_commands(Recorder& recorder, const GpuScene& scene, const TileView& view, uint32_t step,
                        WGPUBuffer pyramid);
    void render(Recorder& recorder, const TileView& view, bool draws_ids);

    Context& context_;
    const FrameGroup& frame_group_;
    WGPUBindGroupLayout count_layout_;
    WGPUBindGroupLayout order_layout_;
    WGPUBindGroupLayout settle_layout_;
    const gpu::ComputePipeline* count_ = nullptr;
    const gpu::ComputePipeline* mark_ = nullptr;
    const gpu::ComputePipeline* sum_clusters_ = nullptr;
    const gpu::ComputePipeline* sum_blocks_ = nullptr;
    const gpu::ComputePipeline* write_indices_ = nullptr;
    const gpu::ComputePipeline* settle_ = nullptr;
    const gpu::RenderPipeline* draw_depths_ = nullptr;
    const gpu::RenderPipeline* draw_ids_ = nullptr;
    bool settles_ties_ = false;  ///< Then all depths are drawn first, and the ids in a pass of their own.
    AppendBuffer triangles_;
    GrowingBuffer marks_;
    GrowingBuffer offsets_;
    GrowingBuffer indices_;
    GrowingBuffer commands_;
    GrowingBuffer indexed_command_;
    HardwareTargets targets_;
    bool has_depths_ = false;
    bool has_ids_ = false;
};

}  // namespace bindery::render
