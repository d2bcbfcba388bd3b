#pragma once

#include "render/raster/rasteriser.h"

namespace bindery::render {

/// Finds what one pixel shows, by drawing that pixel alone with the compute rasteriser.
class PickPass {
public:
    explicit PickPass(RasterKit& kit);

    void prepare(GpuScene& scene);
    void encode(Recorder& recorder, GpuScene& scene, const Viewpoint& camera, const Lighting& lighting,
                const glm::ivec2& pixel);
    /// The answer to the latest request, once, when it has arrived.
    std::optional<Pick> take(const Scene& scene);

private:
    RasterKit& kit_;
    WGPUBindGroupLayout layout_;
    VisibilityPass::Kernel solid_;
    VisibilityPass::Kernel masked_;
    const gpu::ComputePipeline* pick_ = nullptr;
    GrowingBuffer result_;
    gpu::Readback readback_;
    std::optional<DVec3> awaited_origin_;
};

}  // namespace bindery::render
