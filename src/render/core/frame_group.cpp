#include "render/core/frame_group.h"

namespace bindery::render {
namespace {

namespace entry = gpu::entry;

constexpr WGPUShaderStage shading = gpu::stage::fragment | gpu::stage::compute;
constexpr size_t view_entries = 2;
constexpr size_t shading_entries = 14;
constexpr size_t blending_entries = 16;

WGPUBindGroupLayout layout_of(const Context& context, size_t count) {
    const gpu::LayoutEntry words = RowTexture::entry(shading);
    std::vector<gpu::LayoutEntry> entries{
        entry::dynamic_uniform(gpu::stage::all),
        entry::dynamic_uniform(gpu::stage::all),
        entry::dynamic_uniform(shading),
        entry::read_only_storage(shading),
        entry::sampler(shading),
        entry::sampler(shading, WGPUSamplerBindingType_NonFiltering),
        entry::texture(shading),
        entry::texture(shading, {.dimension = WGPUTextureViewDimension_Cube}),
        entry::texture(shading, {.sample_type = WGPUTextureSampleType_UnfilterableFloat}),
        entry::texture(shading, {.dimension = context.is_multiview ? WGPUTextureViewDimension_2DArray
                                                                   : WGPUTextureViewDimension_2D}),
        words,
        words,
        words,
        words,
        entry::storage(gpu::stage::fragment),
        entry::texture(gpu::stage::fragment,
                       {.sample_type = WGPUTextureSampleType_Depth, .multisampled = context.options.samples > 1})};
    entries.resize(count);
    if (context.is_multiview) {
        entries.push_back(words.at(16));
    }
    if (has_hardware_targets(context.options)) {
        const bool multisampled = context.options.samples > 1;
        for (const auto& [binding, type] :
             {std::pair(16, WGPUTextureSampleType_Depth), {17, WGPUTextureSampleType_Uint}}) {
            entries.push_back(
                entry::texture(gpu::stage::compute, {.sample_type = type, .multisampled = multisampled}).at(binding));
        }
    }
    return context.device.layout("frame", entries);
}

gpu::SamplerDesc clamped_nearest() {
    gpu::SamplerDesc desc = clamped_linear;
    desc.mag = WGPUFilterMode_Nearest;
    desc.min = WGPUFilterMode_Nearest;
    desc.mip = WGPUMipmapFilterMode_Nearest;
    return desc;
}

}  // namespace

FrameGroup::FrameGroup(Context& context)
    : context_(context),
      view_layout_(layout_of(context, view_entries)),
      shading_layout_(layout_of(context, shading_entries)),
      blending_layout_(layout_of(context, blending_entries)),
      linear_(context.device.sampler(clamped_linear)),
      nearest_(context.device.sampler(clamped_nearest())),
      no_targets_(has_hardware_targets(context.options) ? HardwareTargets(context, {1, 1}) : HardwareTargets()) {
    if (context.is_multiview) {
        view_rows_.emplace(context.device, "nodes that differ between views");
    }
}

WGPUBindGroup FrameGroup::group(WGPUBindGroupLayout layout, std::span<const gpu::Binding> resources,
                                const TileView& view) const {
    if (!has_hardware_targets(context_.options) && !view_rows_) {
        return context_.device.group(layout, resources);
    }
    std::vector all(resources.begin(), resources.end());
    if (view_rows_) {
        all.emplace_back(view_rows_->view());
    } else {
        const HardwareTargets& targets = view.targets != nullptr ? *view.targets : no_targets_;
        all.insert(all.end(), {targets.depths, targets.ids});
    }
    return context_.device.group(layout, all);
}

void FrameGroup::bind_view(gpu::Pass& pass, const TileView& view, const gpu::UniformSlice& batch) const {
    pass.set_group(0, group(view_layout_, std::array<gpu::Binding, view_entries>{view.view.range, batch.range}, view),
                   {view.view.offset, batch.offset});
}

void FrameGroup::bind_shading(gpu::Pass& pass, const TileView& view, const gpu::UniformSlice& batch,
                              const BlendTargets* blending) const {
    const Lighting& lighting = view.lighting;
    const BlendTargets targets = blending != nullptr ? *blending : BlendTargets{};
    const std::array<gpu::Binding, blending_entries> resources{view.view.range,
                                                               batch.range,
                                                               lighting.frame.range,
                                                               lighting.lights,
                                                               linear_,
                                                               nearest_,
                                                               lighting.albedo_table,
                                                               lighting.environment,
                                                               lighting.shadow_atlas,
                                                               lighting.transmission,
                                                               lighting.decals,
                                                               lighting.decal_bins,
                                                               lighting.occluders,
                                                               lighting.effects,
                                                               targets.fragments,
                                                               targets.opaque_depth};
    WGPUBindGroup chosen = blending != nullptr
                               ? group(blending_layout_, resources, view)
                               : group(shading_layout_, std::span(resources).first(shading_entries), view);
    pass.set_group(0, chosen, {view.view.offset, batch.offset, lighting.frame.offset});
}

void FrameGroup::for_each_pixel(gpu::ComputePass& pass, const gpu::ComputePipeline& pipeline, const TileView& view,
                                WGPUBindGroup group, const wgsl::Batch& batch) const {
    pass.set_pipeline(pipeline);
    bind_view(pass, view, push(batch));
    pass.set_group(2, group);
    pass.dispatch(divide_up(view.tile.size.x, 8), divide_up(view.tile.size.y, 8), view.tile.views);
}

void FrameGroup::for_each_lit_pixel(gpu::ComputePass& pass, const gpu::ComputePipeline& pipeline, const TileView& view,
                                    WGPUBindGroup group) const {
    pass.set_pipeline(pipeline);
    bind_shading(pass, view, push({}));
    pass.set_group(2, group);
    pass.dispatch(divide_up(view.tile.size.x, 8), divide_up(view.tile.size.y, 8), view.tile.views);
}

}  // namespace bindery::render
