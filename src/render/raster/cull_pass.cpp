#include "render/raster/cull_pass.h"

namespace bindery::render {

CullPass::CullPass(Context& context, const FrameGroup& frame_group)
    : context_(context),
      frame_group_(frame_group),
      layout_(context.device.layout(
          "cull", {kernel::reads, kernel::reads, kernel::reads, kernel::writes, kernel::writes, kernel::writes})),
      visible_(context.device, "visible clusters"),
      blocks_(context.device, "marks of visible clusters"),
      commands_(context.device, "indirect commands", WGPUBufferUsage_Indirect) {}

void CullPass::prepare() {
    const auto request = [this](std::string_view entry) {
        return context_.programs.request({"cull/cull.wgsl"},
                                         {.entry = entry, .groups = {frame_group_.view_layout(), nullptr, layout_}});
    };
    mark_ = request("mark");
    add_up_ = request("addUp");
    gather_ = request("gather");
}

void CullPass::for_each_batch(Recorder& recorder, GpuScene& scene, const TileView& view, uint32_t traits,
                              const std::function<void(const wgsl::Batch&)>& draw) {
    const std::vector<uint32_t>& page_traits = scene.clusters().page_traits();
    for (uint32_t page = 0; page < page_traits.size(); ++page) {
        if ((page_traits[page] & traits) != 0) {
            const wgsl::Batch batch{.page = page,
                                    .any_traits = traits,
                                    .no_traits = view.no_traits,
                                    .cluster_count = scene.clusters().count()};
            encode(recorder, scene, view, batch);
            draw(batch);
        }
    }
}

void CullPass::encode(Recorder& recorder, GpuScene& scene, const TileView& view, const wgsl::Batch& batch) {
    // Room for every cluster, so this list cannot fill.
    const uint32_t blocks = divide_up(batch.cluster_count, wgsl::cull_block);
    visible_.reserve((1 + uint64_t{batch.cluster_count}) * sizeof(uint32_t));
    blocks_.reserve(uint64_t{blocks} * wgsl::cull_block_words * sizeof(uint32_t));

    gpu::ComputePass& pass = recorder.compute(view.stage("cull"));
    pass.set_pipeline(*mark_);
    frame_group_.bind_view(pass, view, frame_group_.push(batch));
    pass.set_group(
        2, context_.device.group(layout_, {scene.clusters().buffer(), scene.placements(), scene.page(batch.page),
                                           visible_.get(), blocks_.get(), commands_.get()}));
    pass.dispatch(blocks);
    pass.set_pipeline(*add_up_);
    pass.dispatch(1);
    pass.set_pipeline(*gather_);
    pass.dispatch(blocks);
}

}  // namespace bindery::render
