#include "render/raster/pulled_rasteriser.h"

namespace bindery::render {

PulledRasteriser::PulledRasteriser(RasterKit& kit)
    : ForwardRasteriser(kit),
      layout_(kit.context.device.layout("pulled vertices",
                                        std::vector(4, gpu::entry::read_only_storage(gpu::stage::vertex)))) {}

void PulledRasteriser::anticipate(GpuScene& /*scene*/) {
    kit().cull.prepare();
}

// One draw takes every opaque cluster, which keeps depth ties in scene order. So where some materials show their back
// faces, the fragment stage hides those of the rest.
void PulledRasteriser::prepare(GpuScene& scene) {
    ForwardRasteriser::prepare(scene);
    const SceneProfile& profile = scene.profile();
    for (const Phase phase : {Phase::Opaque, Phase::Blended}) {
        if (profile.draws(traits_in(phase))) {
            pipelines_[static_cast<size_t>(phase)] =
                request(scene, phase, "forward/pulled.wgsl", profile.has(wgsl::trait_double_sided | wgsl::trait_masked),
                        {.groups = {nullptr, scene.materials().layout(), layout_},
                         .cull = profile.has(wgsl::trait_double_sided) ? WGPUCullMode_None : WGPUCullMode_Back});
        }
    }
}

void PulledRasteriser::draw_phase(Recorder& recorder, GpuScene& scene, const TileView& view, Phase phase) {
    CullPass& cull = kit().cull;
    cull.for_each_batch(
        recorder, scene, view, traits_in(phase), wgsl::occlusion_ignored, [&](const wgsl::Batch& batch) {
            render(recorder, view, phase, [&](gpu::RenderPass& pass) {
                pass.set_pipeline(*pipelines_[static_cast<size_t>(phase)]);
                scene.materials().bind(pass);
                pass.set_group(2, kit().context.device.group(layout_, {scene.clusters().buffer(), scene.placements(),
                                                                       scene.page(batch.page), cull.visible()}));
                pass.draw_indirect(cull.commands(), CullPass::draw_offset);
            });
        });
}

}  // namespace bindery::render
