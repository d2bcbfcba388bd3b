#pragma once

#include "render/pass/pass.h"

namespace bindery::render {

/// Image-based light, filtered on the GPU: a cube whose levels go from the sharp sky through rougher reflections to
/// irradiance, and the table of lobe albedos that goes with any environment.
class EnvironmentPass final : public Pass {
public:
    explicit EnvironmentPass(Context& context);

    void prepare(FrameState& frame) override;
    /// Filters the look's environment, unless it is the one that is held.
    void encode(Recorder& recorder, FrameState& frame) override;

private:
    gpu::Texture create_cube(uint32_t side, uint32_t levels) const;
    void fill_level(Recorder& recorder, const gpu::ComputePipeline& pipeline, WGPUBindGroupLayout layout,
                    WGPUTexture cube, uint32_t level, const wgsl::EnvironmentStep& step,
                    std::vector<gpu::Binding> sources) const;
    void project(Recorder& recorder, WGPUTexture sky);
    void stitch(Recorder& recorder, WGPUTexture cube) const;
    void filter(Recorder& recorder);

    Context& context_;
    WGPUBindGroupLayout albedo_layout_;
    WGPUBindGroupLayout studio_layout_;
    WGPUBindGroupLayout panorama_layout_;
    WGPUBindGroupLayout filter_layout_;
    const gpu::ComputePipeline* integrate_albedo_;
    const gpu::ComputePipeline* project_ = nullptr;
    const gpu::ComputePipeline* resample_ = nullptr;
    const gpu::ComputePipeline* filter_specular_ = nullptr;
    const gpu::ComputePipeline* filter_diffuse_ = nullptr;
    const gpu::RenderPipeline* stitch_ = nullptr;  ///< Only where it is needed.
    Environment wanted_ = Environment::none();
    Environment sky_ = Environment::none();  ///< As a panorama, for a sun at this elevation.
    std::optional<float> sky_elevation_;
    Environment held_ = Environment::none();
    gpu::TextureView albedo_table_;
    gpu::TextureView cube_;
    uint32_t roughest_level_ = 0;
    float scale_ = 1.0F;
};

}  // namespace bindery::render
