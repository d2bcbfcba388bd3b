#pragma once

#include "render/effects/edge_pass.h"
#include "render/effects/effect_plan.h"
#include "render/effects/ground_shadow_pass.h"
#include "render/effects/highlight_pass.h"
#include "render/effects/horizon_pass.h"

namespace bindery::render {

/// What is found from a tile's surfaces before they are shaded: caps, edges, the highlight, ambient occlusion and the
/// ground's shadow. They come from the visibility buffer in every mode, and end in one texture that shading reads.
class Effects {
public:
    explicit Effects(RasterKit& kit);

    void prepare(GpuScene& scene, const EffectPlan& plan);
    /// Makes the texture large enough for each of these tiles.
    void reserve(std::span<const Tile> tiles);

    /// Whether the rasteriser's own visibility buffer serves for this tile.
    bool shares_surfaces(const Tile& tile) const;
    /// For such a tile, once the rasteriser has found its surfaces.
    void encode(Recorder& recorder, GpuScene& scene, const TileView& view);
    /// For any other, before the rasteriser starts. It draws the surfaces of the tile and its margin.
    void encode_alone(Recorder& recorder, FrameState& frame, const TileView& of_tile);

    WGPUTextureView view() const { return texture_; }

private:
    void create_texture(const glm::ivec2& size);

    RasterKit& kit_;
    EffectPlan plan_;
    /// What the pipelines were last asked for.
    std::optional<std::pair<SceneProfile, uint32_t>> prepared_;
    NormalPass normals_;
    EdgePass edges_;
    HorizonPass horizons_;
    HighlightPass highlight_;
    GroundShadowPass ground_;
    VisibilityPass::Opaque opaque_;
    CapPass::Kernel caps_;
    WGPUBindGroupLayout layout_;
    const gpu::ComputePipeline* compose_ = nullptr;
    gpu::TextureView texture_;
    glm::ivec2 size_{0};
};

}  // namespace bindery::render
