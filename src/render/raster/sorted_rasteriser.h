#pragma once

#include <map>

#include "render/raster/forward_rasteriser.h"
#include "render/raster/vertex_layout.h"

namespace bindery::render {

/// The classic binding modes: the CPU sorts draws by pipeline, material and shape, and binds what each needs. Nothing
/// is culled or set up in compute, so this also checks the GPU-driven mode.
class SortedRasteriser final : public ForwardRasteriser {
public:
    explicit SortedRasteriser(RasterKit& kit);

    void anticipate(GpuScene& /*scene*/) override {}
    void prepare(GpuScene& scene) override;
    void update(GpuScene& scene, const scene::DrawState& state) override;

private:
    struct PipelineKey {
        uint32_t traits = 0;
        bool mirrored = false;
        Topology topology = Topology::Triangles;
        VertexBuffers::Format format;

        auto operator<=>(const PipelineKey&) const = default;
    };

    /// One shape of one object, before sorting.
    struct Item {
        uint32_t pipeline;
        uint32_t material;
        const Shape* shape;
        uint32_t first_cluster;
        uint32_t instance;
    };

    struct Draw {
        Pipelines pipelines;
        uint32_t traits;
        uint32_t material;  ///< In `materials_`.
        Shape shape;
        VertexBuffers buffers;
        uint32_t first_object;
        uint32_t objects;
    };

    uint32_t pipeline_for(GpuScene& scene, const PipelineKey& key);
    std::vector<Item> sorted_items(GpuScene& scene, const scene::DrawState& state);
    std::vector<gpu::Binding> bindings_of(GpuScene& scene, const scene::DrawState& state, uint32_t material) const;
    void bind_group(gpu::RenderPass& pass, uint32_t index, WGPUBindGroupLayout layout,
                    std::span<const gpu::Binding> resources) const;
    void bind_object(gpu::RenderPass& pass, const Draw& draw) const;
    void submit(gpu::RenderPass& pass, GpuScene& scene, const Draw& draw) const;
    void draw_phase(Recorder& recorder, GpuScene& scene, const TileView& view, Phase phase) override;

    Binding mode_;
    uint32_t object_stride_;
    WGPUBindGroupLayout material_layout_;
    WGPUBindGroupLayout object_layout_;
    GrowingBuffer objects_;
    GrowingBuffer absent_;
    std::map<PipelineKey, uint32_t> pipeline_numbers_;
    std::vector<Pipelines> pipelines_;
    std::vector<std::vector<gpu::Binding>> materials_;
    std::vector<Draw> draws_;
    std::optional<uint64_t> version_;
};

}  // namespace bindery::render
