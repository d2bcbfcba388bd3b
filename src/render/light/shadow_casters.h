#pragma once

#include "render/raster/rasteriser.h"

namespace bindery::render {

/// Draws the depths of all that casts a shadow into the visibility buffer, with the compute rasteriser in every mode.
class ShadowCasters {
public:
    explicit ShadowCasters(RasterKit& kit) : kit_(kit) {}

    /// Returns whether its pipelines have changed.
    bool prepare(GpuScene& scene);
    /// The caller then reads the depths through the view that this returns, and clears them.
    TileView draw(Recorder& recorder, GpuScene& scene, wgsl::View uniform, const Tile& tile, std::string_view label);

private:
    RasterKit& kit_;
    std::optional<SceneProfile> prepared_;
    VisibilityPass::Opaque opaque_{.keep = VisibilityPass::Keep::Depth};
    CapPass::Kernel caps_;
};

}  // namespace bindery::render
