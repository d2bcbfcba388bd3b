#pragma once

#include "render/frame_group.h"
#include "render/paint/paint_store.h"
#include "render/raster/work_list.h"
#include "render/recorder.h"

namespace bindery::render {

/// Lists, for each cell of the camera's frustum, the decals that touch it. See shaders/paint/bin.wgsl.
class DecalBins {
public:
    DecalBins(Context& context, const FrameGroup& frame_group);

    void prepare();
    /// Also fills in the frame's account of the decals. `paintable` holds the surfaces that they may land on.
    void encode(Recorder& recorder, const PaintStore& paint, const Viewpoint& camera, const Bounds& paintable,
                wgsl::Frame& frame);

    WGPUTextureView view() const { return bins_; }
    WorkList& chunks() { return chunks_; }

private:
    void fit_bins(uint64_t words_before_chunks);

    Context& context_;
    const FrameGroup& frame_group_;
    WGPUBindGroupLayout layout_;
    const gpu::ComputePipeline* mark_blocks_ = nullptr;
    const gpu::ComputePipeline* list_chunks_ = nullptr;
    const gpu::ComputePipeline* mark_cells_ = nullptr;
    GrowingBuffer block_marks_;
    WorkList chunks_;
    gpu::TextureView bins_;
    uint32_t bins_height_ = 0;
};

}  // namespace bindery::render
