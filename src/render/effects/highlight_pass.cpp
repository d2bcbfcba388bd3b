#include "render/effects/highlight_pass.h"

namespace bindery::render {

HighlightPass::HighlightPass(RasterKit& kit)
    : kit_(kit),
      layout_(
          kit.context.device.layout("find highlight", {kernel::reads, kernel::reads, kernel::writes, kernel::writes})),
      depths_(kit.context.device, "depths of highlighted nodes"),
      shares_(kit.context.device, "pixels of highlighted nodes") {}

void HighlightPass::prepare(GpuScene& scene) {
    const SceneProfile& profile = scene.profile();
    ShaderOptions options{.samples = effect_samples, .lines_or_points = profile.has(wgsl::trait_line_or_point)};
    opaque_.solid = kit_.visibility.request(VisibilityPass::Coverage::Solid, scene, options);
    if (profile.has(VisibilityPass::cut_by_alpha)) {
        options.needs = profile.alpha;
        opaque_.masked = kit_.visibility.request(VisibilityPass::Coverage::Masked, scene, options);
    }
    find_ = kit_.context.programs.request(
        {"effects/find_highlight.wgsl"},
        {.entry = "findHighlight", .groups = {kit_.frame_group.view_layout(), nullptr, layout_}});
}

void HighlightPass::encode(Recorder& recorder, GpuScene& scene, const TileView& view) {
    depths_.reserve(kit_.visibility.bytes());
    shares_.reserve(sizeof(uint32_t) * view.tile.pixels());
    // A ghost is outlined as if it were not one.
    const TileView highlighted{.tile = view.tile,
                               .view = view.view,
                               .no_traits = wgsl::trait_unhighlighted,
                               .styles = wgsl::instance_highlighted,
                               .label = "highlight"};
    kit_.visibility.draw_opaque(recorder, scene, highlighted, opaque_, depths_.get());
    WGPUBindGroup group =
        kit_.context.device.group(layout_, {scene.instances(), kit_.visibility.buffer(), depths_.get(), shares_.get()});
    kit_.frame_group.for_each_pixel(recorder.compute(highlighted.label), *find_, view, group);
}

}  // namespace bindery::render
