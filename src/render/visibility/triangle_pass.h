#pragma once

#include "render/core/append_buffer.h"
#include "render/visibility/cull_pass.h"

namespace bindery::render {

/// Runs the compute rasteriser (shaders/raster/raster.wgsl) on one batch that has just been culled.
class TrianglePass {
public:
    struct Kernel {
        const gpu::ComputePipeline* triangles = nullptr;
        const gpu::ComputePipeline* strips = nullptr;
        const gpu::ComputePipeline* bins = nullptr;
        WGPUBindGroupLayout triangle_layout = nullptr;
        WGPUBindGroupLayout bin_layout = nullptr;
        bool reads_materials = false;
    };

    /// The bindings of a module besides the rasteriser's own, in the order of their numbers.
    struct Layout {
        std::vector<gpu::LayoutEntry> targets;
        bool lists_for_hardware = false;
        bool reads_materials = false;
    };

    TrianglePass(Context& context, const FrameGroup& frame_group, CullPass& cull);

    /// Asks for the pipelines that every kernel shares.
    void prepare();
    Kernel request(const ShaderFiles& files, const Layout& layout, GpuScene& scene,
                   std::vector<gpu::Constant> constants);

    void reserve(const GpuScene& scene, const Tile& tile);
    /// `hardware_list` is for a kernel that has one.
    void draw(Recorder& recorder, GpuScene& scene, const TileView& view, const Kernel& kernel, const wgsl::Batch& batch,
              std::span<const gpu::Binding> targets, WGPUBuffer hardware_list = nullptr);

private:
    Context& context_;
    const FrameGroup& frame_group_;
    CullPass& cull_;
    WGPUBindGroupLayout count_layout_;
    WGPUBindGroupLayout binning_layout_;
    const gpu::ComputePipeline* count_patches_ = nullptr;
    const gpu::ComputePipeline* bin_patches_ = nullptr;
    GrowingBuffer commands_;
    GrowingBuffer bin_command_;
    GrowingBuffer bins_;
    AppendBuffer records_;
    AppendBuffer patches_;
    AppendBuffer links_;
};

/// The bins that cover each view of a tile.
inline glm::uvec2 bins_in(const Tile& tile) {
    return {divide_up(tile.size.x, wgsl::bin_side), divide_up(tile.size.y, wgsl::bin_side)};
}

}  // namespace bindery::render
