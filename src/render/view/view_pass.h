#pragma once

#include "render/effects/effects.h"
#include "render/view/gbuffer_pass.h"
#include "render/view/picture.h"

namespace bindery::render {

/// Cuts the camera's view into tiles, and rasterises each to the picture or the layer.
class ViewPass final : public Pass {
public:
    /// It requests the pipelines that nearly every scene needs. `scene` may be empty.
    ViewPass(RasterKit& kit, GpuScene& scene, GBufferPass& aovs);

    void prepare(FrameState& frame) override;
    void update(FrameState& frame, const Scene& scene, const scene::DrawState& state) override;
    /// For a traced frame it only makes the tiles and their targets.
    void encode(Recorder& recorder, FrameState& frame) override;

    /// Also allocates the rasteriser's targets for them.
    std::vector<Tile> make_tiles(const FrameState& frame, Size size);
    void draw_without_glass(Recorder& recorder, FrameState& frame, const Viewpoint& camera, WGPUTextureView target);
    /// Whether it has anything to draw. In a traced frame, that is what cannot be traced.
    bool rasterises(const FrameState& frame) const;
    /// Draws that over a tile that has been traced into `underlay`.
    void draw_over(Recorder& recorder, FrameState& frame, const Tile& tile, WGPUTextureView underlay);

    /// With the frame's lighting under this uniform, and the picture as its target. It has no tile yet.
    TileView view_of(const FrameState& frame, const wgsl::Frame& uniform) const;
    Picture& picture() { return picture_; }

private:
    /// `is_final` is false for a view that another pass reads.
    void draw(Recorder& recorder, FrameState& frame, const Viewpoint& camera, std::span<const Tile> tiles,
              TileView view, bool is_final);

    RasterKit& kit_;
    GBufferPass& aovs_;
    std::unique_ptr<Rasteriser> rasteriser_;
    std::optional<SceneProfile> prepared_;
    Effects effects_;
    EffectPlan effect_plan_;
    Picture picture_;
};

}  // namespace bindery::render
