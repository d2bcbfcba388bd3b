#include "render/trace/light_tables.h"

#include <bit>

namespace bindery::render {
namespace {

// Their tables take 73 MB. Emitters beyond them still shine, but only on the paths that happen to meet them.
constexpr uint32_t most_emitter_triangles = 1U << 20U;

constexpr uint32_t table_line_bytes = wgsl::rows_a_line * RowTexture::row_bytes;

constexpr uint32_t tree_rows(uint32_t levels) {
    return ((1U << 2 * levels) - 1) / 3;
}

static_assert(tree_rows(wgsl::sky_levels) == wgsl::sky_rows);
static_assert(tree_rows(wgsl::guide_levels) + 1 == wgsl::guide_rows);
static_assert(sizeof(wgsl::EmitterRun) == RowTexture::row_bytes);

bool emits(const Material& material) {
    return !material.unlit && material.emissive * material.emissive_strength != Vec3(0.0F);
}

}  // namespace

LightTables::LightTables(Context& context, const FrameGroup& frame_group)
    : context_(context),
      frame_group_(frame_group),
      layout_(context.device.layout("weigh lights",
                                    {kernel::reads, kernel::reads, kernel::reads, kernel::writes, kernel::uniform})),
      guide_layout_(context.device.layout("build guide", {kernel::uniform, kernel::reads, kernel::writes})),
      buffer_(context.device, "tables of lights", WGPUBufferUsage_CopySrc),
      rows_(context.device, "tables of lights") {}

void LightTables::prepare(GpuScene& scene, const MaterialNeeds& needs) {
    const gpu::ResourceTable& table = scene.materials().images().table();
    const auto request = [&](std::string_view entry, const ShaderOptions& chosen) {
        return context_.programs.request(
            {"trace/weigh_lights.wgsl", table.shader()},
            {.entry = entry,
             .groups = {frame_group_.shading_layout(), scene.materials().layout(), layout_, table.layout()},
             .constants = chosen.constants()});
    };
    weigh_sky_ = request("weighSky", {});
    build_guide_ =
        context_.programs.request({"trace/build_guide.wgsl"}, {.entry = "buildGuide", .groups = {guide_layout_}});
    sum_level_ = request("sumLevel", {});
    const uint32_t roles = needs.roles & 1U << wgsl::role_emissive;
    weigh_emitters_ = request("weighEmitters", {.needs = {.roles = roles, .uv_sets = roles != 0 ? 4U : 0U}});
}

void LightTables::gather(const GpuScene& scene, const scene::DrawState& state) {
    runs_.clear();
    triangles_ = 0;
    for (size_t i = 0; i < state.objects.size(); ++i) {
        const scene::Object& object = state.objects[i];
        if ((state.instances[object.instance].flags & (wgsl::instance_hidden | wgsl::instance_ghosted)) != 0 ||
            !emits(state.materials[object.material])) {
            continue;
        }
        const asset::Geometry& geometry = *state.geometries[object.geometry];
        const auto count = static_cast<uint32_t>(geometry.index_count / 3);
        if (geometry.topology == Topology::Triangles && count > 0 && count <= most_emitter_triangles - triangles_) {
            runs_.push_back({scene.clusters().first_of(i) * wgsl::cluster_triangles, triangles_, count});
            triangles_ += count;
        }
    }
}

uint32_t LightTables::emitter_levels() const {
    return divide_up(std::bit_width(std::max(triangles_, 2U) - 1), 2);
}

void LightTables::describe(wgsl::TraceJob& job) {
    job.emitters = runs_.size();
    job.emitter_triangles = triangles_;
    job.emitter_levels = emitter_levels();
    job.guide_row =
        wgsl::sky_rows + tree_rows(emitter_levels()) + runs_.size() + size_t{triangles_} * wgsl::emitter_triangle_rows;
    lines_ = divide_up(job.guide_row + job.guide_cells * wgsl::guide_rows, wgsl::rows_a_line);
    buffer_.reserve(uint64_t{lines_} * table_line_bytes);
    rows_.reserve(uint64_t{lines_} * wgsl::rows_a_line);
}

void LightTables::encode(Recorder& recorder, GpuScene& scene, const TileView& view, const gpu::UniformSlice& job) {
    const uint32_t first_run = wgsl::sky_rows + tree_rows(emitter_levels());
    buffer_.write<wgsl::EmitterRun>(first_run, runs_);
    recorder.encoder().clear_buffer({buffer_.get(), 0, first_run * RowTexture::row_bytes});

    gpu::ComputePass& pass = recorder.compute("weigh lights");
    const auto start = [&](const gpu::ComputePipeline& pipeline, const wgsl::Batch& batch, uint32_t page = 0) {
        pass.set_pipeline(pipeline);
        frame_group_.bind_shading(pass, view, frame_group_.push(batch));
        scene.materials().bind(pass);
        pass.set_group(2,
                       context_.device.group(layout_, {scene.clusters().buffer(), scene.instances(), scene.page(page),
                                                       buffer_.get(), job.range}),
                       {job.offset});
    };
    const auto sum_tree = [&](uint32_t first_row, uint32_t levels) {
        for (uint32_t level = levels - 1; level > 0; --level) {
            start(*sum_level_, {.page = first_row, .step = level});
            pass.dispatch(divide_up(1U << 2 * level, 64));
        }
    };
    start(*weigh_sky_, {});
    pass.dispatch((1U << wgsl::sky_levels) / 8, (1U << wgsl::sky_levels) / 8);
    sum_tree(0, wgsl::sky_levels);
    for (uint32_t page = 0; triangles_ > 0 && page < scene.page_count(); ++page) {
        start(*weigh_emitters_, {.page = page, .any_traits = ~0U}, page);
        pass.dispatch(divide_up(triangles_, 64));
    }
    sum_tree(wgsl::sky_rows, emitter_levels());
    copy_to_rows(recorder);
}

void LightTables::build_guide(Recorder& recorder, const gpu::Buffer& histograms, const wgsl::TraceJob& job) {
    const gpu::UniformSlice uniform = context_.uniforms.push(job);
    gpu::ComputePass& pass = recorder.compute("weigh lights");
    pass.set_pipeline(*build_guide_);
    pass.set_group(0, context_.device.group(guide_layout_, {uniform.range, histograms, buffer_.get()}),
                   {uniform.offset});
    pass.dispatch(job.guide_cells);
    copy_to_rows(recorder);
}

void LightTables::copy_to_rows(Recorder& recorder) {
    recorder.encoder().copy({buffer_.get(), 0, uint64_t{lines_} * table_line_bytes}, table_line_bytes,
                            {.texture = rows_.texture(), .width = wgsl::rows_a_line, .height = lines_});
}

}  // namespace bindery::render
