#include "render/effects/horizon_pass.h"

namespace bindery::render {
namespace {

// Of `Receiver` in shaders/effects/occlusion_grid.wgsl.
constexpr uint64_t receiver_bytes = 32;

}  // namespace

HorizonPass::HorizonPass(RasterKit& kit)
    : kit_(kit),
      receiver_layout_(kit.context.device.layout("find receivers", {kernel::reads, kernel::reads, kernel::reads,
                                                                    kernel::reads, kernel::writes, kernel::writes})),
      search_layout_(kit.context.device.layout("find horizons", {kernel::writes, kernel::reads})),
      receivers_(kit.context.device, "estimates of ambient occlusion"),
      depths_(kit.context.device, "depths for ambient occlusion") {}

void HorizonPass::prepare(GpuScene& scene, uint32_t samples) {
    const ShaderOptions options{.samples = samples, .lines_or_points = scene.profile().has(wgsl::trait_line_or_point)};
    find_receivers_ = kit_.context.programs.request(
        {"effects/find_receivers.wgsl"}, {.entry = "findReceivers",
                                          .groups = {kit_.frame_group.view_layout(), nullptr, receiver_layout_},
                                          .constants = options.constants()});
    const gpu::GroupLayouts groups{kit_.frame_group.view_layout(), nullptr, search_layout_};
    find_horizons_ = kit_.context.programs.request(
        {"effects/find_horizons.wgsl"}, {.entry = "findHorizons",
                                         .groups = {kit_.frame_group.shading_layout(), nullptr, search_layout_},
                                         .constants = {{"SAMPLES", samples}}});
    filter_ = kit_.context.programs.request({"effects/filter_occlusion.wgsl"},
                                            {.entry = "filterOcclusion", .groups = groups});
}

void HorizonPass::encode(Recorder& recorder, GpuScene& scene, const TileView& view, uint32_t shift) {
    const glm::uvec2 first(view.tile.origin);
    const glm::uvec2 texels = ((first + glm::uvec2(view.tile.size) - 1U) >> shift) - (first >> shift) + 1U;
    TileView grid = view;
    grid.tile.size = texels;
    receivers_.reserve(receiver_bytes * grid.tile.pixels());
    depths_.reserve(sizeof(float) * grid.tile.pixels());
    const gpu::Device& device = kit_.context.device;
    for (uint32_t page = 0; page < scene.page_count(); ++page) {
        WGPUBindGroup group =
            device.group(receiver_layout_, {scene.clusters().buffer(), scene.instances(), scene.page(page),
                                            kit_.visibility.buffer(), receivers_.get(), depths_.get()});
        kit_.frame_group.for_each_pixel(recorder.compute("normals"), *find_receivers_, grid, group,
                                        {.page = page, .any_traits = ~0U});
    }
    WGPUBindGroup group = device.group(search_layout_, {receivers_.get(), depths_.get()});
    kit_.frame_group.for_each_lit_pixel(recorder.compute("ambient occlusion"), *find_horizons_, grid, group);
    kit_.frame_group.for_each_pixel(recorder.compute("filter occlusion"), *filter_, grid, group);
}

}  // namespace bindery::render
