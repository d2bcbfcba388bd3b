#pragma once

#include "render/frame_group.h"
#include "render/raster/work_list.h"
#include "render/recorder.h"
#include "render/scene/gpu_scene.h"

namespace bindery::render {

/// Simulates particles into one buffer, and draws them from it into the per-pixel lists.
class ParticlePass {
public:
    ParticlePass(Context& context, const FrameGroup& frame_group);

    void prepare(GpuScene& scene);
    void simulate(Recorder& recorder, GpuScene& scene, const Viewpoint& camera);
    /// `opaque_depth` is the visibility buffer or the depth target, whichever the rasteriser has.
    void draw(Recorder& recorder, GpuScene& scene, const TileView& view, const WorkList& fragments,
              const gpu::Binding& opaque_depth) const;

private:
    Context& context_;
    const FrameGroup& frame_group_;
    WGPUBindGroupLayout simulate_layout_;
    WGPUBindGroupLayout draw_layout_;
    const gpu::ComputePipeline* simulate_ = nullptr;
    const gpu::ComputePipeline* draw_ = nullptr;
    GrowingBuffer particles_;
    gpu::UniformSlice step_;
    uint32_t workgroups_ = 0;
};

}  // namespace bindery::render
