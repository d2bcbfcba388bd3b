#pragma once

#include "render/raster/rasteriser.h"
#include "render/tile_reads.h"

namespace bindery::render {

/// Finds the surface at the centre of pixels, by drawing them once more with the compute rasteriser and one sample.
/// It looks through ghosts.
class SurveyPass {
public:
    /// A blended surface is there where it has `blended_cutoff` of alpha.
    SurveyPass(RasterKit& kit, float blended_cutoff);

    /// With `shades`, points have the shading normal and the albedo. Without, the plane's normal and the decal.
    void prepare(GpuScene& scene, bool shades);
    /// Replaces what has not been taken. A tile may have as many pixels as one of four samples.
    void encode(Recorder& recorder, GpuScene& scene, const Viewpoint& camera, const Lighting& lighting,
                std::span<const Tile> tiles);

    TileReads& reads() { return reads_; }
    /// These two need reads that have arrived.
    Pick take_pick(const Scene& scene);
    Aovs take_aovs(const Scene& scene, const AovSet& wanted);

private:
    void encode(Recorder& recorder, GpuScene& scene, const TileView& view);

    RasterKit& kit_;
    float blended_cutoff_;
    WGPUBindGroupLayout layout_;
    VisibilityPass::Kernel solid_;
    VisibilityPass::Kernel masked_;
    CapPass::Kernel caps_;
    std::optional<std::pair<SceneProfile, bool>> prepared_;
    const gpu::ComputePipeline* survey_ = nullptr;
    GrowingBuffer points_;
    TileReads reads_;
    Viewpoint camera_;
};

}  // namespace bindery::render
