#pragma once

#include "render/ground/ground_plan.h"
#include "render/light/shadow_casters.h"

namespace bindery::render {

/// Places the floor. For the rasteriser it also sums the environment's shadow from many depth maps, and keeps the sum
/// while the scene and the environment stay as they are. GroundShadowPass brings that to the picture.
class GroundPass final : public Pass {
public:
    explicit GroundPass(RasterKit& kit);

    void prepare(FrameState& frame) override;
    void update(FrameState& frame, const Scene& scene, const scene::DrawState& state) override;
    void encode(Recorder& recorder, FrameState& frame) override;

private:
    /// All that the plan depends on, and what else the map does.
    using PlanInputs = std::tuple<uint64_t, DVec3, std::optional<double>>;
    using MapInputs = std::tuple<Environment, std::optional<Vec2>, float, std::vector<SectionPlane>, bool>;

    void draw_map(Recorder& recorder, FrameState& frame, const GroundPlan& plan);

    RasterKit& kit_;
    ShadowCasters casters_;
    WGPUBindGroupLayout sum_layout_;
    WGPUBindGroupLayout blur_layout_;
    const gpu::ComputePipeline* sum_ = nullptr;
    const gpu::ComputePipeline* blur_rows_ = nullptr;
    const gpu::ComputePipeline* blur_columns_ = nullptr;
    std::optional<PlanInputs> planned_;
    std::optional<GroundPlan> plan_;
    std::optional<MapInputs> drawn_;
    GrowingBuffer layers_;
    gpu::TextureView map_;
    Size map_size_;
};

}  // namespace bindery::render
