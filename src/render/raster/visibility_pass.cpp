#include "render/raster/visibility_pass.h"

namespace bindery::render {
namespace {

using kernel::reads;
using kernel::writes;

// Enough for most frames to need no second try.
constexpr uint64_t first_patch_capacity = uint64_t{1} << 19;

constexpr std::string_view two_step_writer = "raster/visibility_32.wgsl";

std::string_view writer_of(const gpu::Capabilities& can, bool is_masked) {
    if (can.atomics64) {
        return "raster/visibility_64.wgsl";
    }
    return can.atomic_vec2 && !is_masked ? "raster/visibility_vec2.wgsl" : two_step_writer;
}

}  // namespace

VisibilityPass::VisibilityPass(Context& context, const FrameGroup& frame_group, CullPass& cull)
    : context_(context),
      frame_group_(frame_group),
      cull_(cull),
      opaque_layout_(context.device.layout("rasterise", {reads, reads, reads, reads, writes, writes})),
      blended_layout_(context.device.layout("rasterise blended", {reads, reads, reads, reads, writes, reads, writes})),
      count_layout_(context.device.layout("count patches", {writes, writes})),
      visibility_(context.device, "visible surfaces"),
      patch_command_(context.device, "indirect commands", WGPUBufferUsage_Indirect),
      patches_(context.device, "patches of large triangles", wgsl::patch_words) {}

ShaderFiles VisibilityPass::files_of(Coverage coverage, GpuScene& scene) const {
    const std::string_view writer = writer_of(context_.device.capabilities(), coverage == Coverage::Masked);
    switch (coverage) {
        case Coverage::Solid:
            return {"raster/solid.wgsl", writer};
        case Coverage::Masked:
            return {"raster/masked.wgsl", writer, scene.materials().images().table().shader()};
        default:
            return {"raster/blended.wgsl"};
    }
}

void VisibilityPass::anticipate(GpuScene& scene) {
    cull_.prepare();
    count_patches_ =
        context_.programs.request({"raster/count_patches.wgsl"}, {.entry = "countPatches", .groups = {count_layout_}});
    context_.programs.request(files_of(Coverage::Solid, scene));
}

VisibilityPass::Kernel VisibilityPass::request(Coverage coverage, GpuScene& scene, const ShaderOptions& options) {
    anticipate(scene);
    gpu::GroupLayouts groups{frame_group_.view_layout(), nullptr,
                             coverage == Coverage::Blended ? blended_layout_ : opaque_layout_};
    if (coverage == Coverage::Masked) {
        groups[1] = scene.materials().layout();
        groups[3] = scene.materials().images().table().layout();
    }
    const auto request_entry = [&](std::string_view entry) {
        return context_.programs.request(files_of(coverage, scene),
                                         {.entry = entry, .groups = groups, .constants = options.constants()});
    };
    return {request_entry("drawTriangles"), request_entry("drawPatches")};
}

void VisibilityPass::reserve(const Tile& tile, uint32_t samples) {
    visibility_.reserve(bytes_per_pixel(samples) * tile.size.x * tile.size.y);
    patches_.reserve(first_patch_capacity);
}

void VisibilityPass::dispatch(Recorder& recorder, const TileView& view, const Kernel& kernel, const wgsl::Batch& batch,
                              const std::function<void(gpu::ComputePass&)>& bind) {
    const gpu::UniformSlice uniform = frame_group_.push(batch);
    const auto run = [&](std::string_view stage, const gpu::ComputePipeline& pipeline, WGPUBuffer command,
                         uint64_t offset) {
        gpu::ComputePass& pass = recorder.compute(view.stage(stage));
        pass.set_pipeline(pipeline);
        frame_group_.bind_view(pass, view, uniform);
        bind(pass);
        pass.dispatch_indirect(command, offset);
    };
    run("small triangles", *kernel.triangles, cull_.commands(), CullPass::dispatch_offset);
    if (batch.step != wgsl::step_id) {
        gpu::ComputePass& pass = recorder.compute(view.stage("large triangles"));
        pass.set_pipeline(*count_patches_);
        pass.set_group(0, context_.device.group(count_layout_, {patches_.buffer(), patch_command_.get()}));
        pass.dispatch(1);
    }
    run("large triangles", *kernel.patches, patch_command_.get(), 0);
}

void VisibilityPass::draw_opaque(Recorder& recorder, GpuScene& scene, const TileView& view, const Kernel& solid,
                                 const Kernel& masked, uint32_t masked_traits, Keep keep) {
    uint32_t depth_step = wgsl::step_first_depth;
    const auto draw = [&](wgsl::Batch batch) {
        const bool is_masked = batch.any_traits == masked_traits;
        const auto bind = [&](gpu::ComputePass& pass) {
            pass.set_group(2, context_.device.group(opaque_layout_, {scene.clusters().buffer(), scene.placements(),
                                                                     scene.page(batch.page), cull_.visible(),
                                                                     patches_.buffer(), visibility_.get()}));
            if (is_masked) {
                scene.materials().bind(pass);
            }
        };
        batch.step = depth_step;
        dispatch(recorder, view, is_masked ? masked : solid, batch, bind);
        if (keep != Keep::DepthAndId) {
            return;
        }
        if (writer_of(context_.device.capabilities(), is_masked) == two_step_writer) {
            batch.step = wgsl::step_id;
            dispatch(recorder, view, is_masked ? masked : solid, batch, bind);
        }
        depth_step = wgsl::step_later_depth;
    };
    const auto draw_phase = [&](uint32_t occlusion) {
        cull_.for_each_batch(recorder, scene, view, wgsl::trait_solid, occlusion, draw);
        cull_.for_each_batch(recorder, scene, view, masked_traits, occlusion, draw);
    };
    if (view.culls_occluded) {
        draw_phase(wgsl::occlusion_early);
        cull_.build_pyramid(recorder, view, visibility_.get());
        draw_phase(wgsl::occlusion_late);
    } else {
        draw_phase(wgsl::occlusion_ignored);
    }
}

void VisibilityPass::draw_blended(Recorder& recorder, GpuScene& scene, const TileView& view, const Kernel& blended,
                                  const WorkList& fragments) {
    const uint32_t occlusion = view.culls_occluded ? wgsl::occlusion_tested : wgsl::occlusion_ignored;
    cull_.for_each_batch(recorder, scene, view, wgsl::trait_blended, occlusion, [&](const wgsl::Batch& batch) {
        dispatch(recorder, view, blended, batch, [&](gpu::ComputePass& pass) {
            pass.set_group(
                2, context_.device.group(blended_layout_,
                                         {scene.clusters().buffer(), scene.placements(), scene.page(batch.page),
                                          cull_.visible(), patches_.buffer(), visibility_.get(), fragments.buffer()}));
        });
    });
}

}  // namespace bindery::render
