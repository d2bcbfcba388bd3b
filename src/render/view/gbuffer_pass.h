#pragma once

#include "render/raster/rasteriser.h"

namespace bindery::render {

/// Finds the surface at the centre of pixels, for AOVs and picks. Unless the picture's own samples serve, it draws them
/// once more with the compute rasteriser and one sample. It looks through ghosts.
class GBufferPass final : public Pass {
public:
    explicit GBufferPass(RasterKit& kit);

    /// As a pass of the frame, it draws the AOVs that the output asks for.
    void prepare(FrameState& frame) override;
    size_t batch_size(const FrameState& frame, std::span<const FrameView> views) const override;
    void encode(Recorder& recorder, FrameState& frame) override;

    /// Whether the picture has the same surfaces. ViewPass then calls `write` before it shades them.
    bool shares_surfaces(const FrameState& frame) const;
    /// Reads the visibility buffer, and clears it if it `is_last` to do so.
    void write(Recorder& recorder, FrameState& frame, const TileView& view, bool is_last);
    /// As shaders/shade/points.wgsl has them, for each view of the batch. They are kept if flow is wanted.
    const gpu::Buffer& points() const { return points_.get(); }
    static constexpr uint64_t point_bytes = 16;

    /// Submits a question about a pixel of a finished frame. It replaces one that has not been taken.
    void pick(FrameState& frame, const glm::ivec2& pixel);
    std::optional<Pick> take_pick(const Scene& scene);

private:
    /// With `shades`, there are the shading normal and the albedo. Without, the plane's normal and the decal.
    void request_writer(GpuScene& scene, bool shades);
    void request_rasteriser(GpuScene& scene);
    uint64_t max_tile_pixels(const FrameState& frame) const;
    void draw(Recorder& recorder, FrameState& frame, const Tile& tile, AovGlass glass);

    RasterKit& kit_;
    WGPUBindGroupLayout layout_;
    VisibilityPass::Opaque opaque_{.masked_traits = VisibilityPass::cut_by_alpha};
    CapPass::Kernel caps_;
    std::optional<SceneProfile> rasteriser_for_;
    std::optional<std::pair<SceneProfile, bool>> writer_for_;
    const gpu::ComputePipeline* write_ = nullptr;
    uint32_t planes_ = 0;  ///< The wgsl::plane_ bits.
    GrowingBuffer buffer_;
    GrowingBuffer points_;
    /// Only of a pass that picks.
    std::optional<FrameReads> pick_reads_;
    DVec3 pick_origin_{0.0};
};

}  // namespace bindery::render
