#pragma once

#include "render/raster/rasteriser.h"

namespace bindery::render {

/// Finds the floor's opacity at each pixel of a tile, from GroundPass's map and the lights' shadow maps.
class GroundShadowPass {
public:
    explicit GroundShadowPass(RasterKit& kit)
        : kit_(kit),
          layout_(
              kit.context.device.layout("shade ground", {kernel::writes, gpu::entry::texture(gpu::stage::compute)})),
          opacities_(kit.context.device, "ground's shadows") {}

    void prepare(const SceneProfile& profile) {
        shade_ =
            kit_.context.programs.request({"effects/shade_ground.wgsl"},
                                          {.entry = "shadeGround",
                                           .groups = {kit_.frame_group.shading_layout(), nullptr, layout_},
                                           .constants = ShaderOptions{.penumbras = profile.has_penumbras}.constants()});
    }

    void encode(Recorder& recorder, const TileView& view) {
        opacities_.reserve(sizeof(float) * view.tile.pixels());
        kit_.frame_group.for_each_lit_pixel(
            recorder.compute("ground"), *shade_, view,
            kit_.context.device.group(layout_, {opacities_.get(), view.lighting.ground}));
    }

    const gpu::Buffer& opacities() const { return opacities_.get(); }

private:
    RasterKit& kit_;
    WGPUBindGroupLayout layout_;
    const gpu::ComputePipeline* shade_ = nullptr;
    GrowingBuffer opacities_;
};

}  // namespace bindery::render
