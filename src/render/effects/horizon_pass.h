#pragma once

#include "render/raster/rasteriser.h"

namespace bindery::render {

/// Estimates how much of the environment the surfaces see, on the grid of shaders/effects/occlusion_grid.wgsl.
class HorizonPass {
public:
    explicit HorizonPass(RasterKit& kit);

    void prepare(GpuScene& scene, uint32_t samples);
    void encode(Recorder& recorder, GpuScene& scene, const TileView& view, uint32_t shift);

    /// From pixels to the grid. Occlusion changes slowly from one pixel of a large picture to the next.
    static uint32_t shift_for(Size size) { return std::min(size.width, size.height) > 600 ? 1 : 0; }
    /// How many pixels away a surface can affect the filtered result of a search this wide.
    static int reach(float search, uint32_t shift) { return static_cast<int>(std::ceil(search)) + (5 << shift); }
    const gpu::Buffer& receivers() const { return receivers_.get(); }

private:
    RasterKit& kit_;
    WGPUBindGroupLayout receiver_layout_;
    WGPUBindGroupLayout search_layout_;
    const gpu::ComputePipeline* find_receivers_ = nullptr;
    const gpu::ComputePipeline* find_horizons_ = nullptr;
    const gpu::ComputePipeline* filter_ = nullptr;
    GrowingBuffer receivers_;
    GrowingBuffer depths_;
};

}  // namespace bindery::render
