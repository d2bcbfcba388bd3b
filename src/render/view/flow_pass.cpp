#include "render/view/flow_pass.h"

#include "base/text.h"

namespace bindery::render {

FlowPass::FlowPass(RasterKit& kit, const GBufferPass& aovs)
    : kit_(kit),
      aovs_(aovs),
      layout_(kit.context.device.layout(
          "flow", {kernel::reads, kernel::reads, kernel::reads, kernel::reads, kernel::reads, kernel::writes})),
      before_frame_(kit.context.device, "points of a view for optical flow"),
      latest_(kit.context.device, "points of a view for optical flow"),
      flows_(kit.context.device, "optical flow", WGPUBufferUsage_CopySrc) {}

void FlowPass::prepare(FrameState& frame) {
    if (!frame.output.aovs.flow) {
        return;
    }
    if (find_ == nullptr && frame.first_view > 0) {
        fail(ErrorCode::OutOfMemory, "the device ran out of memory between two views with optical flow");
    }
    std::swap(before_frame_, latest_);
    const ShaderOptions options{.lines_or_points = frame.scene->profile().has(wgsl::trait_line_or_point)};
    find_ = kit_.context.programs.request({"shade/flow.wgsl"},
                                          {.entry = "findFlow",
                                           .groups = {kit_.frame_group.view_layout(), nullptr, layout_},
                                           .constants = options.constants()});
}

void FlowPass::encode(Recorder& recorder, FrameState& frame) {
    if (!frame.output.aovs.flow) {
        return;
    }
    GpuScene& scene = *frame.scene;
    const Size size = frame.camera.size;
    Tile tile{.size = {size.width, size.height}, .views = static_cast<uint32_t>(frame.batch.size())};
    const TileView view{.tile = tile, .view = frame.push(kit_.context.uniforms, frame.camera.view_of(tile))};
    const uint64_t flow_bytes = tile.area() * bytes_a_pixel(Plane::Flow);
    const uint64_t point_bytes = tile.area() * GBufferPass::point_bytes;
    flows_.reserve(flow_bytes * tile.views);
    latest_.reserve(point_bytes);
    // No view comes before the first of a call.
    const uint32_t skipped = frame.first_view == 0 ? 1 : 0;
    const GrowingBuffer& earlier = frame.batch.data() == frame.views.data() ? before_frame_ : latest_;
    for (uint32_t page = 0; page < scene.page_count(); ++page) {
        WGPUBindGroup group =
            kit_.context.device.group(layout_, {scene.clusters().buffer(), scene.instances(), scene.page(page),
                                                aovs_.points(), earlier.get(), flows_.get()});
        kit_.frame_group.for_each_pixel(recorder.compute("flow"), *find_, view, group,
                                        {.page = page, .any_traits = ~0U, .first = skipped});
    }
    recorder.encoder().copy({aovs_.points(), point_bytes * (tile.views - 1), point_bytes}, latest_.get());
    tile.views -= skipped;
    if (tile.views > 0) {
        recorder.encoder().read({flows_.get(), flow_bytes * skipped, flow_bytes * tile.views},
                                frame.reads->add(Plane::Flow, tile, frame.first_view + skipped - 1));
    }
}

}  // namespace bindery::render
