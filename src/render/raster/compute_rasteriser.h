#pragma once

#include "render/raster/rasteriser.h"

namespace bindery::render {

/// Rasterises to a visibility buffer and shades that, all in compute.
class ComputeRasteriser final : public Rasteriser {
public:
    explicit ComputeRasteriser(RasterKit& kit);

    void anticipate(GpuScene& scene) override;
    void prepare(GpuScene& scene) override;
    void reserve(const Tile& tile) override;
    void find_surfaces(Recorder& recorder, GpuScene& scene, const TileView& view) override;
    void draw(Recorder& recorder, GpuScene& scene, const TileView& view) override;

private:
    gpu::ComputePass& begin_shading(Recorder& recorder, GpuScene& scene, const TileView& view, std::string_view stage,
                                    const gpu::ComputePipeline& pipeline, const wgsl::Batch& batch);
    void shade_fragments(Recorder& recorder, GpuScene& scene, const TileView& view);
    void shade_pixels(Recorder& recorder, GpuScene& scene, const TileView& view);

    RasterKit& kit_;
    WGPUBindGroupLayout layout_;
    VisibilityPass::Kernel solid_;
    VisibilityPass::Kernel masked_;
    VisibilityPass::Kernel blended_;
    const gpu::ComputePipeline* shade_plain_ = nullptr;
    const gpu::ComputePipeline* shade_layered_ = nullptr;
    const gpu::ComputePipeline* shade_blended_ = nullptr;
};

}  // namespace bindery::render
