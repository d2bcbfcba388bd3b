#pragma once

#include "render/core/tile_reads.h"
#include "render/raster/rasteriser.h"

namespace bindery::render {

/// Finds the surface at the centre of pixels, for AOVs and picks, by drawing them once more with the compute rasteriser
/// and one sample. It looks through ghosts.
class GBufferPass final : public Pass {
public:
    /// A blended surface is there where it has `blended_cutoff` of alpha.
    GBufferPass(RasterKit& kit, float blended_cutoff);

    /// As a pass of the frame, it draws the AOVs that the output asks for.
    void prepare(FrameState& frame) override;
    void encode(Recorder& recorder, FrameState& frame) override;
    bool is_pending() const override { return reads_.is_pending(); }
    Aovs take_aovs(const Scene& scene, const AovSet& wanted);

    /// Submits a question about a pixel of a finished frame. It replaces one that has not been taken.
    void pick(FrameState& frame, const glm::ivec2& pixel);
    std::optional<Pick> take_pick(const Scene& scene);

private:
    /// With `shades`, points have the shading normal and the albedo. Without, the plane's normal and the decal.
    void request(GpuScene& scene, bool shades);
    /// A tile may have as many pixels as one of four samples.
    void draw(Recorder& recorder, FrameState& frame, std::span<const Tile> tiles);
    void draw_tile(Recorder& recorder, GpuScene& scene, const TileView& view);

    RasterKit& kit_;
    float blended_cutoff_;
    WGPUBindGroupLayout layout_;
    VisibilityPass::Opaque opaque_{.masked_traits = VisibilityPass::cut_by_alpha};
    CapPass::Kernel caps_;
    std::optional<std::pair<SceneProfile, bool>> prepared_;
    const gpu::ComputePipeline* write_ = nullptr;
    GrowingBuffer points_;
    TileReads reads_;
    Viewpoint camera_;
};

}  // namespace bindery::render
