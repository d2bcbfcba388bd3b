#include "render/visibility/hardware_pass.h"

#include <bit>

namespace bindery::render {
namespace {

// In pixels. Up to here a thread draws a triangle sooner than the hardware sets it up.
constexpr int longest_in_mixed_compute = 16;
// Past 512 MB of them, a picture is drawn in tiles.
constexpr uint64_t most_triangles = uint64_t{8} << 20;
constexpr uint64_t most_first_triangles = uint64_t{1} << 19;

// Where `Commands` of shaders/raster/order_triangles.wgsl has each.
constexpr uint64_t draw_command = 0;
constexpr uint64_t each_triangle_command = 16;

/// See shaders/raster/hardware_triangles.wgsl. No tile is larger.
int viewport_side(const gpu::Device& device) {
    return static_cast<int>(std::min(device.limits().maxTextureDimension2D, 16384U));
}

}  // namespace

HardwarePass::HardwarePass(Context& context, const FrameGroup& frame_group)
    : context_(context),
      frame_group_(frame_group),
      count_layout_(context.device.layout("count triangles", {kernel::writes, kernel::writes.at(4)})),
      order_layout_(context.device.layout(
          "order triangles",
          {kernel::writes, kernel::writes, kernel::writes, kernel::writes, kernel::reads.at(5), kernel::writes.at(6)})),
      settle_layout_(
          context.device.layout("settle ties", {kernel::reads, kernel::reads, kernel::reads, kernel::writes})),
      triangles_(context, "triangles for the hardware", wgsl::hardware_triangle_words, {}, WGPUBufferUsage_Vertex),
      marks_(context.device, "marks of triangles for the hardware"),
      offsets_(context.device, "offsets of triangles for the hardware"),
      indices_(context.device, "indices of triangles for the hardware", WGPUBufferUsage_Index),
      commands_(context.device, "indirect commands", WGPUBufferUsage_Indirect),
      indexed_command_(context.device, "indirect commands", WGPUBufferUsage_Indirect) {
    triangles_.limit(most_triangles);
}

std::vector<gpu::Constant> HardwarePass::constants() const {
    const int longest = context_.options.raster == Raster::Mixed ? longest_in_mixed_compute : 0;
    return {{"SETTLES_TIES", settles_ties_},
            {"LONGEST_IN_COMPUTE", longest},
            {"VIEWPORT_SIDE", viewport_side(context_.device)}};
}

void HardwarePass::prepare(const SceneProfile& profile) {
    settles_ties_ = profile.may_be_coplanar;
    const auto orderer = [&](std::string_view entry, WGPUBindGroupLayout layout) {
        return context_.programs.request({"raster/order_triangles.wgsl"},
                                         {.entry = entry,
                                          .groups = {frame_group_.view_layout(), nullptr, layout},
                                          .constants = {{"VIEWPORT_SIDE", viewport_side(context_.device)}}});
    };
    count_ = orderer("countTriangles", count_layout_);
    mark_ = orderer("markTriangles", order_layout_);
    sum_clusters_ = orderer("sumClusters", order_layout_);
    sum_blocks_ = orderer("sumBlocks", order_layout_);
    write_indices_ = orderer("writeIndices", order_layout_);
    gpu::RenderPipelineDesc desc{
        .vertex = "placeForId",
        .fragment = "writeId",
        .buffers = {{.stride = wgsl::hardware_triangle_words / 3 * sizeof(uint32_t),
                     .attributes = {{0, WGPUVertexFormat_Float32x4, 0}, {1, WGPUVertexFormat_Uint32, sizeof(Vec4)}}}},
        .depth = {.format = depth_format, .write = !settles_ties_, .compare = WGPUCompareFunction_GreaterEqual},
        .samples = context_.options.samples,
        .color = {.format = HardwareTargets::id_format}};
    draw_ids_ = context_.programs.request({"raster/draw_in_hardware.wgsl"}, desc);
    if (!settles_ties_) {
        return;
    }
    desc.vertex = "placeForDepth";
    desc.fragment = {};
    desc.depth.write = true;
    desc.color = {};
    draw_depths_ = context_.programs.request({"raster/draw_in_hardware.wgsl"}, desc);
    std::vector<gpu::Constant> constants =
        ShaderOptions{context_.options.samples, profile.has(wgsl::trait_line_or_point)}.constants();
    constants.emplace_back("SETTLES_TIES", true);
    settle_ = context_.programs.request({"raster/settle_ties.wgsl"},
                                        {.entry = "settleTies",
                                         .groups = {frame_group_.view_layout(), nullptr, settle_layout_},
                                         .constants = constants});
}

void HardwarePass::reserve(const Tile& tile) {
    if (glm::any(glm::greaterThan(tile.size, targets_.size))) {
        targets_ = HardwareTargets(context_, tile.size);
    }
}

void HardwarePass::begin(const GpuScene& scene) {
    const uint64_t clusters = scene.clusters().count();
    triangles_.reserve(std::min(std::bit_ceil(clusters * wgsl::cluster_triangles), most_first_triangles));
    marks_.reserve(clusters * wgsl::cluster_triangles / 8);
    offsets_.reserve((clusters + divide_up(clusters, wgsl::cull_block)) * sizeof(uint32_t));
    indices_.reserve(uint64_t{triangles_.capacity()} * 3 * sizeof(uint32_t));
    has_depths_ = false;
    has_ids_ = false;
}

void HardwarePass::write_commands(Recorder& recorder, const GpuScene& scene, const TileView& view, uint32_t step,
                                  WGPUBuffer pyramid) {
    const uint32_t clusters = scene.clusters().count();
    const uint32_t blocks = divide_up(clusters, wgsl::cull_block);
    gpu::ComputePass& pass = recorder.compute(view.stage("index buffer"));
    pass.set_pipeline(*count_);
    frame_group_.bind_view(
        pass, view,
        frame_group_.push({.cluster_count = clusters,
                           .step = step,
                           .occlusion = view.culls_occluded ? wgsl::occlusion_tested : wgsl::occlusion_ignored}));
    pass.set_group(2, context_.device.group(count_layout_, {triangles_.buffer(), commands_.get()}));
    pass.dispatch(1);
    if (step == wgsl::step_depth) {
        return;
    }
    pass.set_pipeline(*mark_);
    pass.set_group(2, context_.device.group(order_layout_, {triangles_.buffer(), marks_.get(), offsets_.get(),
                                                            indices_.get(), pyramid, indexed_command_.get()}));
    pass.dispatch_indirect(commands_.get(), each_triangle_command);
    pass.set_pipeline(*sum_clusters_);
    pass.dispatch(blocks);
    pass.set_pipeline(*sum_blocks_);
    pass.dispatch(1);
    pass.set_pipeline(*write_indices_);
    pass.dispatch_indirect(commands_.get(), each_triangle_command);
    recorder.encoder().clear_buffer({marks_.get(), 0, uint64_t{clusters} * wgsl::cluster_triangles / 8});
}

void HardwarePass::render(Recorder& recorder, const TileView& view, bool draws_ids) {
    const auto load = [](bool& is_drawn) { return std::exchange(is_drawn, true) ? WGPULoadOp_Load : WGPULoadOp_Clear; };
    gpu::RenderPassDesc desc{.label = view.stage(draws_ids ? "draw ids" : "draw depths"),
                             .depth = {.view = targets_.depths, .load = load(has_depths_)}};
    if (draws_ids) {
        desc.color = {.view = targets_.ids, .load = load(has_ids_)};
    }
    gpu::RenderPass pass = recorder.encoder().render_pass(desc);
    const int side = viewport_side(context_.device);
    const glm::ivec2 corner = view.tile.size / 2 - side / 2;
    pass.set_viewport(corner.x, corner.y, side, side);
    pass.set_scissor(0, 0, view.tile.size.x, view.tile.size.y);
    pass.set_pipeline(draws_ids ? *draw_ids_ : *draw_depths_);
    pass.set_vertex_buffer(0, {triangles_.buffer(), wgsl::list_header_words * sizeof(uint32_t)});
    if (draws_ids) {
        pass.set_index_buffer(indices_.get(), WGPUIndexFormat_Uint32);
        pass.draw_indexed_indirect(indexed_command_.get());
    } else {
        pass.draw_indirect(commands_.get(), draw_command);
    }
}

void HardwarePass::draw_listed(Recorder& recorder, const GpuScene& scene, TileView& view, WGPUBuffer pyramid) {
    write_commands(recorder, scene, view, settles_ties_ ? wgsl::step_depth : wgsl::step_depth_and_id, pyramid);
    render(recorder, view, !settles_ties_);
    view.targets = &targets_;
}

void HardwarePass::finish(Recorder& recorder, GpuScene& scene, const TileView& view, WGPUBuffer visibility,
                          WGPUBuffer pyramid) {
    if (!settles_ties_) {
        return;
    }
    write_commands(recorder, scene, view, wgsl::step_id, pyramid);
    render(recorder, view, true);
    for (uint32_t page = 0; page < scene.page_count(); ++page) {
        WGPUBindGroup group = context_.device.group(
            settle_layout_, {scene.clusters().buffer(), scene.instances(), scene.page(page), visibility});
        frame_group_.for_each_pixel(recorder.compute(view.stage("coplanar surfaces")), *settle_, view, group,
                                    {.page = page, .any_traits = ~0U, .flags_bins = 1});
    }
}

}  // namespace bindery::render
