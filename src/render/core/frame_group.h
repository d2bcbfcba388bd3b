#pragma once

#include "render/core/context.h"
#include "render/core/row_texture.h"
#include "render/core/viewpoint.h"

namespace bindery::render {

/// What shading reads, besides the scene.
struct Lighting {
    gpu::UniformSlice frame;
    WGPUBuffer lights = nullptr;
    WGPUTextureView albedo_table = nullptr;
    WGPUTextureView environment = nullptr;
    WGPUTextureView shadow_atlas = nullptr;
    WGPUTextureView transmission = nullptr;
    WGPUTextureView decals = nullptr;
    WGPUTextureView decal_bins = nullptr;
    WGPUTextureView occluders = nullptr;
    WGPUTextureView effects = nullptr;
    WGPUTextureView ground = nullptr;  ///< The environment's shadow on the floor. It is no part of the group.
};

/// What the hardware rasteriser of Binding::Gpu draws into.
struct HardwareTargets {
    static constexpr WGPUTextureFormat id_format = WGPUTextureFormat_RG16Uint;

    HardwareTargets() = default;
    HardwareTargets(const Context& context, const glm::ivec2& extent)
        : size(extent),
          depths(create_target(context, "depths", extent, depth_format)),
          ids(create_target(context, "triangle ids", extent, id_format)) {}

    glm::ivec2 size{0};
    gpu::TextureView depths;
    gpu::TextureView ids;
};

class LayerSink;

/// One tile of one view, ready to be drawn.
struct TileView {
    Tile tile;
    gpu::UniformSlice view;
    uint32_t no_traits = 0;                    ///< Clusters with any of these are left out.
    uint32_t styles = wgsl::instance_ghosted;  ///< Those that give clusters traits here.
    bool culls_occluded = false;
    bool bins_all = false;                     ///< Whether its opaque triangles have all been binned.
    bool flags_bins = false;                   ///< See wgsl::Batch.
    const HardwareTargets* targets = nullptr;  ///< Set once they hold some of this view.
    Lighting lighting;                         ///< Empty for a shadow map.
    /// Where the finished pixels go; sRGB to the first, and radiance to the second.
    WGPUTextureView picture = nullptr;
    WGPUTextureView radiance_out = nullptr;
    LayerSink* layer = nullptr;  ///< If set, it takes the samples, and no pixel is finished.
    std::string_view label;      ///< If not empty, all the view's stages are timed together under this name.

    std::string_view stage(std::string_view name) const { return label.empty() ? name : label; }
};

/// What forward shading's blending pass adds to the group.
struct BlendTargets {
    WGPUBuffer fragments = nullptr;
    WGPUTextureView opaque_depth = nullptr;
};

/// Group 0, in three sizes, so that a pass is charged for no resource that it does not use.
class FrameGroup {
public:
    explicit FrameGroup(Context& context);

    WGPUBindGroupLayout view_layout() const { return view_layout_; }
    WGPUBindGroupLayout shading_layout() const { return shading_layout_; }
    WGPUBindGroupLayout blending_layout() const { return blending_layout_; }

    /// Of shaders/multiview/scene/instance_at.wgsl, in a multiview context.
    RowTexture& view_rows() { return *view_rows_; }

    gpu::UniformSlice push(const wgsl::Batch& batch) const { return context_.uniforms.push(batch); }

    void bind_view(gpu::Pass& pass, const TileView& view, const gpu::UniformSlice& batch) const;
    void bind_shading(gpu::Pass& pass, const TileView& view, const gpu::UniformSlice& batch,
                      const BlendTargets* blending = nullptr) const;
    /// Runs a kernel of 8 x 8 threads over the tile, with the view as group 0 and `group` as group 2.
    void for_each_pixel(gpu::ComputePass& pass, const gpu::ComputePipeline& pipeline, const TileView& view,
                        WGPUBindGroup group, const wgsl::Batch& batch = {}) const;
    /// The same, with the view's lighting in group 0 too.
    void for_each_lit_pixel(gpu::ComputePass& pass, const gpu::ComputePipeline& pipeline, const TileView& view,
                            WGPUBindGroup group) const;

private:
    WGPUBindGroup group(WGPUBindGroupLayout layout, std::span<const gpu::Binding> resources,
                        const TileView& view) const;

    Context& context_;
    WGPUBindGroupLayout view_layout_;
    WGPUBindGroupLayout shading_layout_;
    WGPUBindGroupLayout blending_layout_;
    WGPUSampler linear_;
    WGPUSampler nearest_;
    HardwareTargets no_targets_;  ///< One empty pixel, in a renderer that has targets.
    std::optional<RowTexture> view_rows_;
};

}  // namespace bindery::render
