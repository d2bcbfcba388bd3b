#include "render/visibility/triangle_pass.h"

#include <bit>

namespace bindery::render {
namespace {

// Past this, a picture is drawn in tiles.
constexpr uint64_t most_list_bytes = uint64_t{512} << 20;
// Of a triangle that is cut by its alpha, as shaders/raster/masked.wgsl stores it. A solid one has half as many.
constexpr uint64_t record_rows = 12;
constexpr uint32_t row_words = 4;

constexpr gpu::LayoutEntry patches_entry = kernel::writes.at(4);
constexpr gpu::LayoutEntry records_entry = kernel::writes.at(7);
constexpr gpu::LayoutEntry bins_entry = kernel::writes.at(8);
constexpr gpu::LayoutEntry links_entry = kernel::writes.at(9);
constexpr gpu::LayoutEntry hardware_entry = kernel::writes.at(10);

template <class Item>
std::vector<Item> joined(std::initializer_list<Item> first, std::span<const Item> middle,
                         std::initializer_list<Item> last) {
    std::vector<Item> all(first);
    all.insert(all.end(), middle.begin(), middle.end());
    all.insert(all.end(), last);
    return all;
}

}  // namespace

TrianglePass::TrianglePass(Context& context, const FrameGroup& frame_group, CullPass& cull)
    : context_(context),
      frame_group_(frame_group),
      cull_(cull),
      count_layout_(context.device.layout(
          "count patches",
          {kernel::writes, kernel::writes, kernel::writes, kernel::writes, patches_entry, records_entry, links_entry})),
      binning_layout_(context.device.layout("bin patches",
                                            {kernel::writes, patches_entry, records_entry, bins_entry, links_entry})),
      commands_(context.device, "indirect commands", WGPUBufferUsage_Indirect),
      bin_command_(context.device, "indirect commands", WGPUBufferUsage_Indirect),
      bins_(context.device, "bins of triangles"),
      records_(context, "records of binned triangles", row_words),
      patches_(context, "patches and strips of triangles", wgsl::patch_words),
      links_(context, "links of full bins", wgsl::link_words) {
    records_.limit(most_list_bytes / (row_words * sizeof(uint32_t)));
    patches_.limit(most_list_bytes / (wgsl::patch_words * sizeof(uint32_t)));
    links_.limit(most_list_bytes / (wgsl::link_words * sizeof(uint32_t)));
}

void TrianglePass::prepare() {
    count_patches_ = context_.programs.request(
        {"raster/count_patches.wgsl"},
        {.entry = "countPatches", .groups = {frame_group_.view_layout(), nullptr, count_layout_}});
    bin_patches_ = context_.programs.request({"raster/bin_patches.wgsl"},
                                             {.entry = "binPatches",
                                              .groups = {frame_group_.view_layout(), nullptr, binning_layout_},
                                              .constants = {{"LINES_OR_POINTS", true}}});
}

TrianglePass::Kernel TrianglePass::request(const ShaderFiles& files, const Layout& layout, GpuScene& scene,
                                           std::vector<gpu::Constant> constants) {
    prepare();
    // A CPU driver's atomics are cheap, and its barriers dear.
    if (context_.device.adapter().is_cpu) {
        constants.insert(constants.end(), {{"WIDEST_STRIP", 32}, {"STRIP_PIXELS", 64}, {"BINS_WIDE", false}});
    }
    std::vector<gpu::LayoutEntry> entries = joined<gpu::LayoutEntry>(
        {kernel::reads, kernel::reads, kernel::reads, kernel::reads, patches_entry}, layout.targets, {records_entry});
    if (layout.lists_for_hardware) {
        entries.push_back(hardware_entry);
    }
    Kernel made{
        .triangle_layout = context_.device.layout("draw triangles", entries),
        .bin_layout = context_.device.layout(
            "draw bins", joined<gpu::LayoutEntry>({}, layout.targets, {records_entry, bins_entry, links_entry})),
        .reads_materials = layout.reads_materials};
    const auto request_entry = [&](std::string_view entry, WGPUBindGroupLayout own) {
        gpu::GroupLayouts groups{frame_group_.view_layout(), nullptr, own};
        if (layout.reads_materials) {
            groups[1] = scene.materials().layout();
            groups[3] = scene.materials().images().table().layout();
        }
        return context_.programs.request(files, {.entry = entry, .groups = groups, .constants = constants});
    };
    made.triangles = request_entry("drawTriangles", made.triangle_layout);
    made.strips = request_entry("drawStrips", made.triangle_layout);
    made.bins = request_entry("drawBins", made.bin_layout);
    return made;
}

// Enough for most frames to need no second try.
void TrianglePass::reserve(const GpuScene& scene, const Tile& tile) {
    const uint64_t bins = uint64_t{bins_in(tile).x} * bins_in(tile).y * tile.views;
    const uint64_t triangles = std::min(uint64_t{scene.clusters().count()} * wgsl::cluster_triangles * tile.views,
                                        8 * std::max<uint64_t>(bins, 4096));
    records_.reserve(std::bit_ceil(triangles) * record_rows);
    patches_.reserve(std::bit_ceil(2 * (triangles + bins)));
    // A CPU driver that never bins is spared this memory.
    if (!context_.device.adapter().is_cpu || !context_.device.capabilities().atomics64) {
        bins_.reserve(bins * wgsl::bin_words * sizeof(uint32_t));
        links_.reserve(std::bit_ceil(4 * (triangles + bins)));
    }
}

void TrianglePass::draw(Recorder& recorder, GpuScene& scene, const TileView& view, const Kernel& kernel,
                        const wgsl::Batch& batch, std::span<const gpu::Binding> targets, WGPUBuffer hardware_list) {
    const gpu::Device& device = context_.device;
    const gpu::UniformSlice uniform = frame_group_.push(batch);
    const auto begin = [&](std::string_view stage, const gpu::ComputePipeline& pipeline, WGPUBindGroup group,
                           bool reads_materials) -> gpu::ComputePass& {
        gpu::ComputePass& pass =
            recorder.compute(view.stage(batch.step == wgsl::step_contested_id ? "coplanar surfaces" : stage));
        pass.set_pipeline(pipeline);
        frame_group_.bind_view(pass, view, uniform);
        pass.set_group(2, group);
        if (reads_materials) {
            scene.materials().bind(pass);
        }
        return pass;
    };
    std::vector<gpu::Binding> bindings = joined<gpu::Binding>(
        {scene.clusters().buffer(), scene.instances(), scene.page(batch.page), cull_.visible(), patches_.buffer()},
        targets, {records_.buffer()});
    if (hardware_list != nullptr) {
        bindings.emplace_back(hardware_list);
    }
    WGPUBindGroup triangle_group = device.group(kernel.triangle_layout, bindings);
    begin("triangles", *kernel.triangles, triangle_group, kernel.reads_materials).dispatch_indirect(cull_.command());
    begin("binning", *count_patches_,
          device.group(count_layout_, {cull_.visible(), cull_.command(), commands_.get(), bin_command_.get(),
                                       patches_.buffer(), records_.buffer(), links_.buffer()}),
          false)
        .dispatch(1);
    const bool bins_all = batch.step == wgsl::step_all_in_bins;
    const bool bins_wide = !device.adapter().is_cpu;
    if (!bins_all && (batch.step != wgsl::step_contested_id || !bins_wide)) {
        begin("strips", *kernel.strips, triangle_group, kernel.reads_materials).dispatch_indirect(commands_.get());
    }
    if (!bins_all && !bins_wide) {
        return;
    }
    begin("binning", *bin_patches_,
          device.group(binning_layout_,
                       {bin_command_.get(), patches_.buffer(), records_.buffer(), bins_.get(), links_.buffer()}),
          false)
        .dispatch_indirect(commands_.get(), sizeof(glm::uvec4));
    bindings = joined<gpu::Binding>({}, targets, {records_.buffer(), bins_.get(), links_.buffer()});
    begin("bins", *kernel.bins, device.group(kernel.bin_layout, bindings), kernel.reads_materials)
        .dispatch_indirect(bin_command_.get());
}

}  // namespace bindery::render
