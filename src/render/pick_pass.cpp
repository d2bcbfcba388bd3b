#include "render/pick_pass.h"

#include <cstring>

namespace bindery::render {

PickPass::PickPass(RasterKit& kit)
    : kit_(kit),
      layout_(kit.context.device.layout("pick",
                                        {kernel::reads, kernel::reads, kernel::reads, kernel::writes, kernel::writes})),
      result_(kit.context.device, "pick", WGPUBufferUsage_CopySrc),
      readback_(kit.context.device) {}

void PickPass::prepare(GpuScene& scene) {
    const SceneProfile& profile = scene.profile();
    ShaderOptions options{.samples = 1, .strokes = profile.has(wgsl::trait_stroke)};
    solid_ = kit_.visibility.request(VisibilityPass::Coverage::Solid, scene, options);
    options.painted = profile.has_decals;
    const gpu::ResourceTable& table = scene.materials().images().table();
    pick_ = kit_.context.programs.request(
        {"paint/pick.wgsl", table.shader()},
        {.entry = "pick",
         .groups = {kit_.frame_group.shading_layout(), scene.materials().layout(), layout_, table.layout()},
         .constants = options.constants()});
    if (profile.has(VisibilityPass::cut_by_alpha)) {
        masked_ = kit_.visibility.request(VisibilityPass::Coverage::Masked, scene,
                                          {.samples = 1, .strokes = options.strokes, .needs = profile.alpha});
    }
}

void PickPass::encode(Recorder& recorder, GpuScene& scene, const Viewpoint& camera, const Lighting& lighting,
                      const glm::ivec2& pixel) {
    const Tile tile{pixel, {1, 1}};
    wgsl::View uniform = camera.view_of(tile);
    uniform.blended_cutoff = 0.02F;  // whatever can be seen at all
    const TileView view{.tile = tile, .view = kit_.context.uniforms.push(uniform), .lighting = lighting};
    kit_.visibility.reserve(tile, 1);
    kit_.visibility.draw_opaque(recorder, scene, view, solid_, masked_, VisibilityPass::cut_by_alpha,
                                VisibilityPass::Keep::DepthAndId);

    gpu::ComputePass& pass = recorder.compute("pick");
    pass.set_pipeline(*pick_);
    scene.materials().bind(pass);
    for (uint32_t page = 0; page < scene.page_count(); ++page) {
        const uint32_t step = page + 1 == scene.page_count() ? wgsl::step_finish : wgsl::step_keep;
        kit_.frame_group.bind_shading(pass, view,
                                      kit_.frame_group.push({.page = page, .any_traits = ~0U, .step = step}));
        pass.set_group(
            2, kit_.context.device.group(layout_, {scene.clusters().buffer(), scene.placements(), scene.page(page),
                                                   kit_.visibility.buffer(), result_.get()}));
        pass.dispatch(1);
    }
    recorder.encoder().read({result_.get(), 0, sizeof(wgsl::PickResult)}, readback_);
    awaited_origin_ = camera.origin;
}

std::optional<Pick> PickPass::take(const Scene& scene) {
    if (!awaited_origin_ || !readback_.ready()) {
        return std::nullopt;
    }
    const DVec3 origin = *std::exchange(awaited_origin_, std::nullopt);
    wgsl::PickResult result;
    std::memcpy(static_cast<void*>(&result), readback_.bytes().data(), sizeof(result));
    if (result.placement == 0) {
        return Pick{};
    }
    const DecalId decal{result.decal - 1};
    return Pick{scene.node_at(result.placement - 1), scene.contains(decal) ? decal : DecalId{},
                origin + DVec3(result.position), result.normal};
}

}  // namespace bindery::render
