#pragma once

#include <bindery/gpu/gpu.h>
#include <bindery/renderer.h>

#include "base/rounding.h"
#include "render/core/programs.h"
#include "render/core/texture_budget.h"
#include "wgsl.h"

namespace bindery::render {

class GrowableList;

static_assert(wgsl::max_views * std::max(sizeof(wgsl::View), sizeof(wgsl::Frame)) <= 65536);

/// Whether the hardware rasteriser draws depths and ids for compute to shade.
inline bool has_hardware_targets(const RendererOptions& options) {
    return options.binding == Binding::Gpu && options.raster != Raster::Compute;
}

/// With such targets, all that reads the visibility buffer reads them too.
inline std::vector<gpu::ShaderFile> shaders_for(const RendererOptions& options, std::span<const gpu::ShaderFile> all) {
    std::vector files(all.begin(), all.end());
    if (has_hardware_targets(options)) {
        files.push_back({"raster/targets.wgsl", options.samples > 1 ? R"(#include "raster/read_targets.wgsl"
                                                                         #include "forward/multisampled.wgsl")"
                                                                    : R"(#include "raster/read_targets.wgsl"
                                                                         #include "forward/single_sampled.wgsl")"});
    }
    return files;
}

/// What all parts of one renderer share.
struct Context {
    Context(const gpu::Device& shared_device, const RendererOptions& chosen,
            std::span<const gpu::ShaderFile> shaders = embedded_shaders())
        : Context(shared_device, chosen, Programs(shared_device, shaders_for(chosen, shaders))) {}
    /// `multiview` says that the programs are of `multiview_shaders`.
    Context(const gpu::Device& shared_device, const RendererOptions& chosen, Programs made, bool multiview = false)
        : device(shared_device),
          options(chosen),
          is_multiview(multiview),
          programs(std::move(made)),
          uniforms(shared_device, multiview ? wgsl::max_views * std::max(sizeof(wgsl::View), sizeof(wgsl::Frame)) : 0) {
    }

    /// The shader file that names the types of the hardware rasteriser's targets.
    std::string_view target_file() const {
        return options.samples > 1 ? "forward/multisampled.wgsl" : "forward/single_sampled.wgsl";
    }

    gpu::Device device;
    RendererOptions options;  ///< Without `Auto`.
    bool is_multiview;
    Programs programs;
    gpu::UniformArena uniforms;
    TextureBudget texture_budget;
    std::vector<GrowableList*> lists;  ///< Those that can overflow. They add and remove themselves.
    uint64_t latest_version = 0;       ///< Of any GpuScene, so that no two have the same.
};

/// Layout entries for compute shaders.
namespace kernel {

inline constexpr gpu::LayoutEntry reads = gpu::entry::read_only_storage(gpu::stage::compute);
inline constexpr gpu::LayoutEntry writes = gpu::entry::storage(gpu::stage::compute);
inline constexpr gpu::LayoutEntry uniform = gpu::entry::dynamic_uniform(gpu::stage::compute);
inline constexpr gpu::LayoutEntry sampler = gpu::entry::sampler(gpu::stage::compute);

constexpr gpu::LayoutEntry stores(WGPUTextureFormat format,
                                  WGPUTextureViewDimension dimension = WGPUTextureViewDimension_2D) {
    return gpu::entry::storage_texture(gpu::stage::compute, {.format = format, .dimension = dimension});
}

}  // namespace kernel

inline constexpr WGPUTextureFormat hdr_format = WGPUTextureFormat_RGBA16Float;
inline constexpr WGPUTextureFormat depth_format = WGPUTextureFormat_Depth32Float;
inline constexpr WGPUTextureUsage storage_texture_usage =
    WGPUTextureUsage_StorageBinding | WGPUTextureUsage_TextureBinding;

/// A new texture that kernels write and shaders read.
inline gpu::TextureView create_storage_view(const gpu::Device& device, std::string_view label, const glm::uvec2& size,
                                            WGPUTextureFormat format) {
    return device.create_view(device.create_texture(
        {.label = label, .width = size.x, .height = size.y, .format = format, .usage = storage_texture_usage}));
}

/// A new attachment with the renderer's samples, which shaders also read.
inline gpu::TextureView create_target(const Context& context, std::string_view label, const glm::uvec2& size,
                                      WGPUTextureFormat format) {
    return context.device.create_view(
        context.device.create_texture({.label = label,
                                       .width = size.x,
                                       .height = size.y,
                                       .samples = context.options.samples,
                                       .format = format,
                                       .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding}));
}

/// For what the renderer's own shaders filter: linear, without wrapping.
inline constexpr gpu::SamplerDesc clamped_linear{.wrap_u = WGPUAddressMode_ClampToEdge,
                                                 .wrap_v = WGPUAddressMode_ClampToEdge};

/// The twin of `foldedSize` in shaders/scene/dispatch.wgsl. It may start a few more workgroups than asked for.
inline void dispatch_folded(gpu::ComputePass& pass, uint32_t workgroups) {
    const uint32_t rows = divide_up(workgroups, 65535);
    pass.dispatch(divide_up(workgroups, std::max(rows, 1U)), rows);
}

}  // namespace bindery::render
