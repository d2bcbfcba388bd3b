#pragma once

#include "render/visibility/visibility_pass.h"

namespace bindery::render {

/// Adds the caps of a section to the visibility buffer, wherever a ray enters the section inside a solid.
class CapPass {
public:
    struct Kernel {
        uint32_t samples = 1;
        VisibilityPass::Kernel wind;
        const gpu::ComputePipeline* place = nullptr;
        const gpu::ComputePipeline* cut_lines = nullptr;
    };

    /// Where solids overlap, a cap's id is that of no node unless it is narrowed to the last of them.
    enum class Overlaps { Shared, Narrowed };

    CapPass(Context& context, const FrameGroup& frame_group, CullPass& cull, VisibilityPass& visibility);

    /// Finds the nodes that may make a solid together. Call it once the scene is uploaded.
    void update(const GpuScene& uploaded, const Scene& scene, const scene::DrawState& state);

    /// These do nothing for a profile without caps.
    /// With `draws_lines`, the cut through any other surface is a cap too, two pixels wide.
    Kernel request(GpuScene& scene, uint32_t samples, bool draws_lines = true);
    void draw(Recorder& recorder, GpuScene& scene, const TileView& view, const Kernel& kernel,
              Overlaps overlaps = Overlaps::Shared);

private:
    void find_solids(Recorder& recorder, GpuScene& scene, const TileView& view, uint32_t step);
    void draw_cut_lines(Recorder& recorder, GpuScene& scene, const TileView& view, const Kernel& kernel);

    Context& context_;
    const FrameGroup& frame_group_;
    CullPass& cull_;
    VisibilityPass& visibility_;
    WGPUBindGroupLayout solids_layout_ = nullptr;
    WGPUBindGroupLayout lines_layout_ = nullptr;
    WGPUBindGroupLayout place_layout_ = nullptr;
    const gpu::ComputePipeline* measure_ = nullptr;
    const gpu::ComputePipeline* classify_nodes_ = nullptr;
    const gpu::ComputePipeline* classify_groups_ = nullptr;
    const gpu::ComputePipeline* cull_solids_ = nullptr;
    GrowingBuffer solids_;
    GrowingBuffer windings_;
    GrowingBuffer groups_;
    bool has_groups_ = false;
    /// The versions of the scene that `groups_`, the solid nodes and the solid groups were found for.
    std::optional<uint64_t> grouped_version_;
    std::optional<uint64_t> clusters_version_;
    std::optional<uint64_t> scene_version_;
};

}  // namespace bindery::render
