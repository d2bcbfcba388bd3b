#pragma once

#include "render/raster/rasteriser.h"

namespace bindery::render {

/// Binding::Gpu: finds the triangle at each sample, in compute or in hardware, and shades those in compute.
class VisibilityRasteriser final : public Rasteriser {
public:
    explicit VisibilityRasteriser(RasterKit& kit);

    void anticipate(GpuScene& scene) override;
    void prepare(GpuScene& scene) override;
    void reserve(const Tile& tile) override;
    TileView find_surfaces(Recorder& recorder, GpuScene& scene, const TileView& view) override;
    void draw(Recorder& recorder, GpuScene& scene, const TileView& view) override;

private:
    gpu::ComputePass& begin_shading(Recorder& recorder, GpuScene& scene, const TileView& view, std::string_view stage,
                                    const gpu::ComputePipeline& pipeline, const wgsl::Batch& batch);
    void shade_fragments(Recorder& recorder, GpuScene& scene, const TileView& view);
    void shade_pixels(Recorder& recorder, GpuScene& scene, const TileView& view);

    RasterKit& kit_;
    WGPUBindGroupLayout layout_;
    VisibilityPass::Opaque opaque_;
    VisibilityPass::Kernel blended_;
    const gpu::ComputePipeline* shade_plain_ = nullptr;
    const gpu::ComputePipeline* shade_layered_ = nullptr;
    const gpu::ComputePipeline* shade_blended_ = nullptr;
};

}  // namespace bindery::render
