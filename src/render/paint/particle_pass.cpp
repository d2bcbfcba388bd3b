#include "render/paint/particle_pass.h"

#include "render/core/flat_indices.h"

namespace bindery::render {
namespace {

gpu::LayoutEntry opaque_depth_entry(const RendererOptions& options) {
    if (options.binding == Binding::Gpu) {
        return kernel::reads;
    }
    return gpu::entry::texture(gpu::stage::compute,
                               {.sample_type = WGPUTextureSampleType_Depth, .multisampled = options.samples > 1});
}

}  // namespace

ParticlePass::ParticlePass(Context& context, const FrameGroup& frame_group)
    : context_(context),
      frame_group_(frame_group),
      simulate_layout_(context.device.layout("simulate particles", {kernel::uniform, kernel::reads, kernel::writes})),
      draw_layout_(context.device.layout(
          "draw particles", {kernel::uniform, kernel::reads, kernel::writes, opaque_depth_entry(context.options)})),
      particles_(context.device, "particles") {}

void ParticlePass::prepare(FrameState& frame) {
    if (!frame.scene->profile().has_particles || draw_ != nullptr) {
        return;
    }
    require_per_pixel_indices(context_.device, context_.options, "particles");
    const gpu::ResourceTable& table = frame.scene->materials().images().table();
    ShaderFiles files{"particles/over_visibility.wgsl", table.shader()};
    if (context_.options.binding != Binding::Gpu) {
        files = {"particles/over_depth_target.wgsl", context_.target_file(), table.shader()};
    }
    draw_ = context_.programs.request(files,
                                      {.entry = "drawParticles",
                                       .groups = {frame_group_.shading_layout(), nullptr, draw_layout_, table.layout()},
                                       .constants = ShaderOptions{.samples = context_.options.samples}.constants()});
    simulate_ = context_.programs.request(
        {"particles/simulate.wgsl"},
        {.entry = "simulate", .groups = {frame_group_.view_layout(), nullptr, simulate_layout_}});
}

void ParticlePass::encode(Recorder& recorder, FrameState& frame) {
    GpuScene& scene = *frame.scene;
    const wgsl::ParticleStep& step = scene.paint().particle_step();
    workgroups_ = divide_up(step.particles, wgsl::particles_per_workgroup);
    if (workgroups_ == 0) {
        return;
    }
    particles_.reserve(uint64_t{step.particles} * sizeof(wgsl::Particle));
    step_ = context_.uniforms.push(step);
    const TileView view{.view = context_.uniforms.push(frame.camera.view_of({}))};
    gpu::ComputePass& pass = recorder.compute("simulate particles");
    pass.set_pipeline(*simulate_);
    frame_group_.bind_view(pass, view, frame_group_.push({}));
    pass.set_group(2,
                   context_.device.group(simulate_layout_, {step_.range, scene.paint().emitters(), particles_.get()}),
                   {step_.offset});
    dispatch_folded(pass, workgroups_);
}

void ParticlePass::draw(Recorder& recorder, GpuScene& scene, const TileView& view, AppendBuffer& fragments,
                        const gpu::Binding& opaque_depth) const {
    if (workgroups_ == 0) {
        return;
    }
    gpu::ComputePass& pass = recorder.compute(view.stage("draw particles"));
    pass.set_pipeline(*draw_);
    frame_group_.bind_shading(pass, view, frame_group_.push({}));
    pass.set_group(
        2, context_.device.group(draw_layout_, {step_.range, particles_.get(), fragments.buffer(), opaque_depth}),
        {step_.offset});
    pass.set_table(scene.materials().images().table());
    dispatch_folded(pass, workgroups_);
}

}  // namespace bindery::render
