#pragma once

#include "render/light/shadow_casters.h"
#include "render/light/shadow_plan.h"

namespace bindery::render {

/// Draws shadow maps, and keeps each until it or the scene changes.
class ShadowAtlas {
public:
    explicit ShadowAtlas(RasterKit& kit);

    void prepare(GpuScene& scene);
    /// Draws the plan's maps that it does not hold.
    void encode(Recorder& recorder, FrameState& frame, const ShadowPlan& plan);

private:
    void create_atlas(Size size);
    void draw(Recorder& recorder, GpuScene& scene, const ShadowMap& map, const Tile& tile);

    RasterKit& kit_;
    ShadowCasters casters_;
    WGPUBindGroupLayout layout_;
    const gpu::ComputePipeline* store_ = nullptr;
    gpu::TextureView atlas_;
    Size atlas_size_;
    std::vector<ShadowMap> drawn_;
    uint64_t scene_version_ = 0;
};

}  // namespace bindery::render
