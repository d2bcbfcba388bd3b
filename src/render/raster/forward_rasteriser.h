#pragma once

#include "render/raster/rasteriser.h"

namespace bindery::render {

/// Forward shading, for the CPU-sorted modes: opaque surfaces are shaded into a multisampled target, blended ones into
/// the per-pixel lists, and a last pass finishes the pixels. The subclass makes the draws.
class ForwardRasteriser : public Rasteriser {
public:
    void prepare(GpuScene& scene) override;
    void reserve(const Tile& tile) final;
    void draw(Recorder& recorder, GpuScene& scene, const TileView& view) final;

protected:
    /// In order. Opaque surfaces first leave their depths. Then all that are within rounding of those are shaded, back
    /// faces before front faces, so of coplanar surfaces the last one drawn shows whole. Lines and points are drawn
    /// again over the faces that they lie in. A scene that cannot have coplanar faces skips the first two phases, and
    /// FrontFaces then draws both sides and writes depth.
    enum class Phase { Depth, BackFaces, FrontFaces, LinesAndPoints, Blended };
    static constexpr std::array phases{Phase::Depth, Phase::BackFaces, Phase::FrontFaces, Phase::LinesAndPoints,
                                       Phase::Blended};
    /// By Phase.
    using Pipelines = std::array<const gpu::RenderPipeline*, phases.size()>;

    /// The phase's clusters have one of these traits, and none of the next.
    static uint32_t traits_in(Phase phase);
    static uint32_t traits_not_in(Phase phase);
    /// Whether the fragment stage reads the depth target and does the test.
    static bool tests_own_depth(Phase phase) { return phase >= Phase::LinesAndPoints; }

    explicit ForwardRasteriser(RasterKit& kit);

    /// Calls `render` as often as it needs to.
    virtual void draw_phase(Recorder& recorder, GpuScene& scene, const TileView& view, Phase phase) = 0;

    /// Begins a render pass with group 0 set, and lets `record` draw in it.
    void render(Recorder& recorder, const TileView& view, Phase phase,
                const std::function<void(gpu::RenderPass&)>& record);

    /// Pipelines for the phases that draw surfaces with these traits between them. `desc` gives groups 1 and 2, the
    /// vertex buffers, the topology and the front face.
    Pipelines request(GpuScene& scene, uint32_t traits, std::string_view vertex_file,
                      const gpu::RenderPipelineDesc& desc);

    RasterKit& kit() const { return kit_; }

private:
    const gpu::RenderPipeline* request(GpuScene& scene, Phase phase, std::string_view vertex_file, bool discards,
                                       gpu::RenderPipelineDesc desc);

    RasterKit& kit_;
    WGPUBindGroupLayout resolve_layout_;
    const gpu::ComputePipeline* resolve_ = nullptr;
    glm::ivec2 size_{0};
    gpu::TextureView color_;
    gpu::TextureView depth_;
    bool has_depths_ = false;
    bool has_colors_ = false;
};

}  // namespace bindery::render
