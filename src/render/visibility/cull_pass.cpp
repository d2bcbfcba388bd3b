#include "render/visibility/cull_pass.h"

namespace bindery::render {

CullPass::CullPass(Context& context, const FrameGroup& frame_group)
    : context_(context),
      frame_group_(frame_group),
      layout_(context.device.layout("cull", {kernel::reads, kernel::reads, kernel::reads, kernel::writes,
                                             kernel::writes.at(5), kernel::reads.at(6), kernel::writes.at(7)})),
      pyramid_layout_(context.device.layout("depth pyramid", {kernel::reads, kernel::writes})),
      pyramid_(context.device, "depth pyramid"),
      was_hidden_(context.device, "marks of hidden clusters"),
      visible_(context.device, "visible clusters"),
      command_(context.device, "indirect commands", WGPUBufferUsage_Indirect) {}

const gpu::ComputePipeline* CullPass::request(std::string_view file) {
    return context_.programs.request(
        {file, "cull/list.wgsl"}, {.entry = "cullClusters", .groups = {frame_group_.view_layout(), nullptr, layout_}});
}

void CullPass::prepare() {
    cull_ = request("cull/cull.wgsl");
}

void CullPass::prepare_pyramid() {
    build_pyramid_ = context_.programs.request({"cull/build_pyramid.wgsl"},
                                               {.entry = "buildPyramid",
                                                .groups = {frame_group_.view_layout(), nullptr, pyramid_layout_},
                                                .constants = ShaderOptions{context_.options.samples}.constants()});
}

void CullPass::build_pyramid(Recorder& recorder, const TileView& view, WGPUBuffer visibility) {
    const uint32_t columns = divide_up(view.tile.size.x, wgsl::pyramid_square);
    const uint32_t rows = divide_up(view.tile.size.y, wgsl::pyramid_square);
    pyramid_.reserve(uint64_t{columns} * rows * wgsl::pyramid_square_texels * sizeof(float));
    gpu::ComputePass& pass = recorder.compute(view.stage("depth pyramid"));
    pass.set_pipeline(*build_pyramid_);
    frame_group_.bind_view(pass, view, frame_group_.push({.flags_bins = view.flags_bins ? 1U : 0U}));
    pass.set_group(2, context_.device.group(pyramid_layout_, {visibility, pyramid_.get()}));
    pass.dispatch(columns, rows);
}

void CullPass::for_each_batch(Recorder& recorder, GpuScene& scene, const TileView& view, uint32_t traits,
                              uint32_t occlusion, const std::function<void(const wgsl::Batch&)>& draw,
                              const Test* test) {
    const uint32_t styles = scene.profile().styles & view.styles;
    const bool draws_ghosts = (styles & wgsl::instance_ghosted) != 0 && (view.no_traits & wgsl::trait_ghosted) == 0;
    const std::vector<uint32_t>& page_traits = scene.clusters().page_traits();
    for (uint32_t page = 0; page < page_traits.size(); ++page) {
        if (((page_traits[page] | (draws_ghosts ? wgsl::trait_blended : 0)) & traits) == 0) {
            continue;
        }
        for (uint32_t first = 0; first < scene.clusters().count(); first += Recorder::clusters_in_part) {
            const wgsl::Batch batch{.page = page,
                                    .any_traits = traits,
                                    .no_traits = view.no_traits,
                                    .first = first,
                                    .cluster_count = scene.clusters().count(),
                                    .occlusion = occlusion,
                                    .styles = styles};
            encode(recorder, scene, view, batch, test);
            draw(batch);
        }
    }
}

void CullPass::encode(Recorder& recorder, GpuScene& scene, const TileView& view, const wgsl::Batch& batch,
                      const Test* test) {
    // Room for every cluster, so this list cannot fill.
    const uint32_t blocks = divide_up(batch.cluster_count, wgsl::cull_block);
    visible_.reserve((1 + uint64_t{batch.cluster_count} * view.tile.views) * sizeof(uint32_t));
    was_hidden_.reserve(uint64_t{blocks} * wgsl::cull_block / 8);

    const uint32_t culled = std::min(batch.cluster_count - batch.first, Recorder::clusters_in_part);
    // Of the phases of occlusion culling, each cluster is drawn in one.
    recorder.reserve_work((batch.occlusion == wgsl::occlusion_ignored ? 1.0 : 0.5) * culled * view.tile.views /
                          Recorder::clusters_in_part);
    gpu::ComputePass& pass = recorder.compute(view.stage("cull"));
    const Test chosen = test != nullptr ? *test : Test{cull_, pyramid_.get()};
    pass.set_pipeline(*chosen.kernel);
    frame_group_.bind_view(pass, view, frame_group_.push(batch));
    pass.set_group(2,
                   context_.device.group(layout_, {scene.clusters().buffer(), scene.instances(), scene.page(batch.page),
                                                   visible_.get(), command_.get(), chosen.data, was_hidden_.get()}));
    pass.dispatch(divide_up(culled, wgsl::cull_block), 1, view.tile.views);
}

}  // namespace bindery::render
