#include "render/section/cap_pass.h"

namespace bindery::render {
namespace {

// Of `Solid` in shaders/section/solids.wgsl.
constexpr uint64_t solid_bytes = 64;
// Each round keeps the solids whose instances are above the mean: at least one fewer, and mostly half.
constexpr uint32_t narrowing_rounds = 5;

/// As `groups` in shaders/section/find_solids.wgsl. A solid's faces may be spread over the nodes of an element, or over
/// a few siblings, as when an exporter makes one for each material.
std::vector<uint32_t> find_groups(const Scene& scene, const scene::DrawState& state) {
    constexpr uint32_t most_siblings = 256;
    const std::vector<NodeId> nodes = scene.find_all("*");
    std::vector<uint32_t> children(state.instances.size());
    for (const NodeId node : nodes) {
        if (const NodeId parent = scene.parent(node)) {
            ++children[parent.index];
        }
    }
    std::vector<uint32_t> groups(state.instances.size(), NodeId::none);
    for (const NodeId node : nodes) {
        const NodeId parent = scene.parent(node);
        if (const NodeId element = scene.element(node); element != node || children[node.index] > 0) {
            groups[node.index] = element.index;
        } else if (parent && children[parent.index] <= most_siblings) {
            groups[node.index] = parent.index;
        }
    }
    return groups;
}

}  // namespace

CapPass::CapPass(Context& context, const FrameGroup& frame_group, CullPass& cull, VisibilityPass& visibility)
    : context_(context),
      frame_group_(frame_group),
      cull_(cull),
      visibility_(visibility),
      solids_(context.device, "records of solids for the section's caps"),
      windings_(context.device, "windings of the section's caps"),
      groups_(context.device, "groups of nodes for the section's caps") {}

void CapPass::update(const GpuScene& uploaded, const Scene& scene, const scene::DrawState& state) {
    const uint64_t version = uploaded.clusters_version();
    if (uploaded.profile().has_caps && std::exchange(grouped_version_, version) != version) {
        const std::vector<uint32_t> groups = find_groups(scene, state);
        has_groups_ = std::ranges::any_of(groups, [](uint32_t group) { return group != NodeId::none; });
        groups_.assign(groups);
    }
}

CapPass::Kernel CapPass::request(GpuScene& scene, uint32_t samples, bool draws_lines) {
    if (!scene.profile().has_caps) {
        return {};
    }
    solids_layout_ = context_.device.layout(
        "find solids", {kernel::reads, kernel::reads, kernel::reads, kernel::writes, kernel::writes, kernel::reads});
    lines_layout_ = context_.device.layout(
        "cut lines", {kernel::reads, kernel::reads, kernel::reads, kernel::reads, kernel::writes});
    place_layout_ = context_.device.layout("place caps", {kernel::writes, kernel::writes});
    const auto request_finder = [&](std::string_view entry) {
        return context_.programs.request(
            {"section/find_solids.wgsl"},
            {.entry = entry, .groups = {frame_group_.view_layout(), nullptr, solids_layout_}});
    };
    measure_ = request_finder("measureClusters");
    classify_nodes_ = request_finder("classifyNodes");
    classify_groups_ = request_finder("classifyGroups");
    cull_solids_ = cull_.request("section/cull_solids.wgsl");
    const ShaderOptions options{.samples = samples};
    const auto request_for_samples = [&](std::string_view file, std::string_view entry, WGPUBindGroupLayout layout) {
        return context_.programs.request({file}, {.entry = entry,
                                                  .groups = {frame_group_.view_layout(), nullptr, layout},
                                                  .constants = options.constants()});
    };
    return {samples, visibility_.request(VisibilityPass::Coverage::Winding, scene, options),
            request_for_samples("section/place_caps.wgsl", "placeCaps", place_layout_),
            draws_lines ? request_for_samples("section/cut_lines.wgsl", "drawCutLines", lines_layout_) : nullptr};
}

void CapPass::find_solids(Recorder& recorder, GpuScene& scene, const TileView& view, uint32_t step) {
    const uint32_t count = scene.clusters().count();
    solids_.reserve(count * solid_bytes);
    gpu::ComputePass& pass = recorder.compute(view.stage("find solids"));
    pass.set_pipeline(*measure_);
    for (uint32_t page = 0; page < scene.page_count(); ++page) {
        frame_group_.bind_view(
            pass, view, frame_group_.push({.page = page, .any_traits = ~0U, .cluster_count = count, .step = step}));
        pass.set_group(
            2, context_.device.group(solids_layout_, {scene.clusters().buffer(), scene.instances(), scene.page(page),
                                                      solids_.get(), windings_.get(), groups_.get()}));
        pass.dispatch(divide_up(count, wgsl::cull_block));
    }
    pass.set_pipeline(step == wgsl::step_nodes ? *classify_nodes_ : *classify_groups_);
    pass.dispatch(divide_up(count, wgsl::cull_block));
}

void CapPass::draw_cut_lines(Recorder& recorder, GpuScene& scene, const TileView& view, const Kernel& kernel) {
    constexpr uint32_t longest_row = 65535;
    const uint32_t count = scene.clusters().count();
    gpu::ComputePass& pass = recorder.compute(view.label);
    pass.set_pipeline(*kernel.cut_lines);
    for (uint32_t page = 0; page < scene.page_count(); ++page) {
        // The line through a cut-out would also cross its holes.
        frame_group_.bind_view(pass, view,
                               frame_group_.push({.page = page,
                                                  .any_traits = wgsl::trait_face,
                                                  .no_traits = wgsl::trait_masked,
                                                  .cluster_count = count}));
        pass.set_group(2, context_.device.group(lines_layout_, {scene.clusters().buffer(), scene.instances(),
                                                                scene.page(page), solids_.get(), windings_.get()}));
        pass.dispatch(std::min(count, longest_row), divide_up(count, longest_row));
    }
}

void CapPass::draw(Recorder& recorder, GpuScene& scene, const TileView& view, const Kernel& kernel, Overlaps overlaps) {
    if (!scene.profile().has_caps) {
        return;
    }
    // The samples come first, and the solids' names last.
    const bool is_new =
        windings_.reserve(sizeof(uint32_t) * (kernel.samples * view.tile.pixels() + scene.clusters().count()));
    if (std::exchange(clusters_version_, scene.clusters_version()) != scene.clusters_version() || is_new) {
        recorder.encoder().clear_buffer({windings_.get(), 0, windings_.size()});
        find_solids(recorder, scene, view, wgsl::step_nodes);
        scene_version_.reset();
    }
    // Moving or hiding a node can open a group.
    if (has_groups_ && std::exchange(scene_version_, scene.version()) != scene.version()) {
        find_solids(recorder, scene, view, wgsl::step_groups);
    }
    TileView winding = view;
    winding.label = view.stage("caps");
    const CullPass::Test is_crossed_solid{cull_solids_, solids_.get()};
    for (uint32_t round = 0; round <= (overlaps == Overlaps::Narrowed ? narrowing_rounds : 0); ++round) {
        const auto wind = [&](wgsl::Batch batch) {
            batch.step = round == 0 ? wgsl::step_all_solids : wgsl::step_later_solids;
            visibility_.draw_into(recorder, scene, winding, kernel.wind, batch, windings_.get());
        };
        cull_.for_each_batch(recorder, scene, winding, wgsl::trait_solid, wgsl::occlusion_ignored, wind,
                             &is_crossed_solid);
        if (round == 0 && kernel.cut_lines != nullptr) {
            draw_cut_lines(recorder, scene, winding, kernel);
        }
        frame_group_.for_each_pixel(recorder.compute(winding.label), *kernel.place, view,
                                    context_.device.group(place_layout_, {visibility_.buffer(), windings_.get()}));
    }
}

}  // namespace bindery::render
