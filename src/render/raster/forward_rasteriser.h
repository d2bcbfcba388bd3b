#pragma once

#include "render/raster/rasteriser.h"

namespace bindery::render {

/// The hardware rasteriser: opaque surfaces are shaded into a multisampled target, blended ones into the per-pixel
/// lists, and a last pass finishes the pixels. Subclasses differ in how draws reach their data.
class ForwardRasteriser : public Rasteriser {
public:
    void prepare(GpuScene& scene) override;
    void reserve(const Tile& tile) final;
    void draw(Recorder& recorder, GpuScene& scene, const TileView& view) final;

protected:
    enum class Phase { Opaque, Blended };

    /// The phase's clusters have one of these traits.
    static uint32_t traits_in(Phase phase);

    explicit ForwardRasteriser(RasterKit& kit);

    /// Calls `render` as often as it needs to.
    virtual void draw_phase(Recorder& recorder, GpuScene& scene, const TileView& view, Phase phase) = 0;

    /// Begins a render pass with group 0 set, and lets `record` draw in it.
    void render(Recorder& recorder, const TileView& view, Phase phase,
                const std::function<void(gpu::RenderPass&)>& record);

    /// A pipeline of the phase. `desc` gives groups 1 and 2, the vertex buffers and the primitive state.
    const gpu::RenderPipeline* request(GpuScene& scene, Phase phase, std::string_view vertex_file, bool discards,
                                       gpu::RenderPipelineDesc desc);

    RasterKit& kit() const { return kit_; }

private:
    RasterKit& kit_;
    WGPUBindGroupLayout resolve_layout_;
    const gpu::ComputePipeline* resolve_ = nullptr;
    glm::ivec2 size_{0};
    gpu::TextureView color_;
    gpu::TextureView depth_;
    bool cleared_ = false;
};

}  // namespace bindery::render
