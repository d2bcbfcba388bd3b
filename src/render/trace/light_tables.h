#pragma once

#include "render/core/frame_group.h"
#include "render/core/recorder.h"
#include "render/core/row_texture.h"
#include "render/scene/gpu_scene.h"

namespace bindery::render {

/// The trees by which paths choose a cell of the sky or an emissive triangle; shaders/shared/trace.wgsl lays them out.
class LightTables {
public:
    LightTables(Context& context, const FrameGroup& frame_group);

    void prepare(GpuScene& scene, const MaterialNeeds& needs);
    /// Finds the emissive objects of a scene that has been uploaded.
    void gather(const GpuScene& scene, const scene::DrawState& state);
    /// Also makes room for the tables, with the cells of the job's guide.
    void describe(wgsl::TraceJob& job);
    /// The scene must have been posed, and its environment filtered.
    void encode(Recorder& recorder, GpuScene& scene, const TileView& view, const gpu::UniformSlice& job);
    /// From what paths have learnt. See shaders/trace/guide.wgsl.
    void build_guide(Recorder& recorder, const gpu::Buffer& histograms, const wgsl::TraceJob& job);

    const gpu::TextureView& view() const { return rows_.view(); }

private:
    uint32_t emitter_levels() const;
    void copy_to_rows(Recorder& recorder);

    Context& context_;
    const FrameGroup& frame_group_;
    WGPUBindGroupLayout layout_;
    WGPUBindGroupLayout guide_layout_;
    const gpu::ComputePipeline* build_guide_ = nullptr;
    const gpu::ComputePipeline* weigh_sky_ = nullptr;
    const gpu::ComputePipeline* weigh_emitters_ = nullptr;
    const gpu::ComputePipeline* sum_level_ = nullptr;
    std::vector<wgsl::EmitterRun> runs_;
    uint32_t triangles_ = 0;
    uint32_t lines_ = 0;  ///< Of the texture, that the tables take.
    /// Kernels fill the buffer. Tracing has none to spare, and reads a copy.
    GrowingBuffer buffer_;
    RowTexture rows_;
};

}  // namespace bindery::render
