#include "render/trace/trace_kernels.h"

#include <cstring>

#include "base/text.h"

namespace bindery::render {
namespace {

constexpr uint64_t bytes_of_path = (2 * wgsl::path_rows + wgsl::hit_rows) * RowTexture::row_bytes;
constexpr uint64_t header_bytes = wgsl::trace_header_rows * RowTexture::row_bytes;
// Enough to keep the largest GPU busy, in 300 MB. A CPU does best with what its caches hold.
constexpr uint64_t most_paths = 1U << 20U;
constexpr uint64_t most_paths_on_cpu = 1U << 15U;

}  // namespace

TraceKernels::TraceKernels(Context& context, const FrameGroup& frame_group)
    : context_(context),
      frame_group_(frame_group),
      trace_layout_(context.device.layout(
          "trace", {kernel::reads, kernel::reads, kernel::reads, kernel::writes, kernel::writes, kernel::uniform,
                    RowTexture::entry(gpu::stage::compute), RowTexture::entry(gpu::stage::compute)})),
      choose_layout_(context.device.layout("choose blocks", {kernel::writes.at(4), kernel::uniform.at(5)})),
      resolve_layout_(context.device.layout("resolve film", {kernel::writes.at(4), kernel::uniform.at(5),
                                                             kernel::stores(WGPUTextureFormat_RGBA8Unorm).at(6),
                                                             kernel::stores(hdr_format).at(7), kernel::reads.at(8)})),
      lights_(context, frame_group),
      first_clusters_(context.device, "traced objects"),
      paths_(context.device, "queues of paths", WGPUBufferUsage_CopySrc),
      progress_(context.device) {}

void TraceKernels::prepare(GpuScene& scene) {
    const SceneProfile& profile = scene.profile();
    const ShaderOptions options{.needs = profile.plain | profile.layered | profile.blended};
    const gpu::ResourceTable& table = scene.materials().images().table();
    // The kernels of a round share one layout, though only one reads materials. A gap at group 1 would make the pass
    // bind the later groups again for each kernel.
    const gpu::GroupLayouts groups{frame_group_.shading_layout(), scene.materials().layout(), trace_layout_,
                                   table.layout()};
    const auto request = [&](const ShaderFiles& files, const gpu::ComputePipelineDesc& desc) {
        return context_.programs.request(files, desc);
    };
    shade_ = request({"trace/shade.wgsl", table.shader()},
                     {.groups = groups, .constants = options.with_rays_of(profile).constants()});
    extend_ = request({"trace/extend.wgsl"}, {.groups = groups});
    advance_ = request({"trace/advance.wgsl"}, {.groups = groups});
    choose_blocks_ = request({"trace/choose_blocks.wgsl"}, {.groups = {groups[0], nullptr, choose_layout_}});
    resolve_ = request({"trace/resolve.wgsl"}, {.groups = {groups[0], nullptr, resolve_layout_}});
    lights_.prepare(scene, options.needs);
}

void TraceKernels::update(const GpuScene& scene, const scene::DrawState& state) {
    std::vector<glm::uvec4> firsts(divide_up(state.objects.size(), 4));
    for (size_t i = 0; i < state.objects.size(); ++i) {
        firsts[i / 4][i % 4] = scene.clusters().first_of(i);
        const scene::Object& object = state.objects[i];
        const uint32_t clusters = scene.clusters().first_of(i + 1) - scene.clusters().first_of(i);
        if (clusters > 1 && !state.is_removed(object) && clusters != clusters_of(*state.geometries[object.geometry])) {
            fail(ErrorCode::LimitExceeded,
                 "a mesh cannot be traced, as {} of its triangles exceed this device's largest buffer",
                 wgsl::cluster_triangles);
        }
    }
    first_clusters_.reserve(firsts.size());
    first_clusters_.write(0, std::span(firsts));
    lights_.gather(scene, state);
}

void TraceKernels::reserve(uint64_t all_paths, wgsl::TraceJob& job) {
    const gpu::Device& device = context_.device;
    const uint64_t paths =
        std::min({device.adapter().is_cpu ? most_paths_on_cpu : most_paths,
                  (largest_binding(device) - header_bytes) / bytes_of_path - wgsl::trace_workgroup, all_paths});
    job.capacity = align_up(paths, wgsl::trace_workgroup);
    paths_.reserve(header_bytes + job.capacity * bytes_of_path);
    lights_.describe(job);
}

void TraceKernels::weigh_lights(Recorder& recorder, GpuScene& scene, const TileView& view, const wgsl::TraceJob& job) {
    lights_.encode(recorder, scene, view, context_.uniforms.push(job));
}

void TraceKernels::start_stage(Recorder& recorder, const TileView& view, const gpu::Buffer& film,
                               const wgsl::TraceJob& job) {
    struct Header {
        wgsl::TraceRound round;
        glm::uvec4 counters{0};
    };
    static_assert(sizeof(Header) == header_bytes);
    paths_.write<Header>(0, std::array{Header{{.sample_number = job.first_sample}}});
    widest_ = 0;
    film_ = film;
    if (job.first_sample == 0) {
        recorder.encoder().clear_buffer(film_);
    } else {
        recorder.encoder().clear_buffer({film_, sizeof(uint32_t) * job.list_word, sizeof(uint32_t)});
    }
    const gpu::UniformSlice uniform = context_.uniforms.push(job);
    gpu::ComputePass& pass = recorder.compute("choose blocks");
    pass.set_pipeline(*choose_blocks_);
    frame_group_.bind_shading(pass, view, frame_group_.push({}));
    pass.set_group(2, context_.device.group(choose_layout_, {film_, uniform.range}), {uniform.offset});
    pass.dispatch(divide_up(job.film_size.x, wgsl::trace_block), divide_up(job.film_size.y, wgsl::trace_block));
}

void TraceKernels::trace(Recorder& recorder, GpuScene& scene, const TileView& view, const wgsl::TraceJob& job,
                         uint32_t rounds) {
    const gpu::Device& device = context_.device;
    const gpu::UniformSlice uniform = context_.uniforms.push(job);
    std::vector<gpu::UniformSlice> batches;
    batches.reserve(scene.page_count());
    for (uint32_t page = 0; page < scene.page_count(); ++page) {
        batches.push_back(frame_group_.push({.page = page, .any_traits = ~0U}));
    }
    const auto run = [&](std::string_view stage, const gpu::ComputePipeline& pipeline, uint32_t page,
                         uint32_t threads) {
        gpu::ComputePass& pass = recorder.compute(stage);
        pass.set_pipeline(pipeline);
        frame_group_.bind_shading(pass, view, batches[page]);
        scene.materials().bind(pass);
        pass.set_group(
            2,
            device.group(trace_layout_, {scene.clusters().buffer(), scene.instances(), scene.page(page), paths_.get(),
                                         film_, uniform.range, lights_.view(), first_clusters_.view()}),
            {uniform.offset});
        pass.dispatch(divide_up(threads, wgsl::trace_workgroup));
    };
    // Idle threads cost less than indirect dispatches, which browsers validate one by one.
    widest_ = std::max(widest_, job.width);
    for (uint32_t round = 0; round < rounds; ++round) {
        run("extend paths", *advance_, 0, 1);
        run("extend paths", *extend_, 0, widest_);
        for (uint32_t page = 0; page < batches.size(); ++page) {
            run("shade paths", *shade_, page, widest_);
        }
    }
    recorder.encoder().read({paths_.get(), 0, sizeof(wgsl::TraceRound)}, progress_);
}

wgsl::TraceRound TraceKernels::latest_round() const {
    wgsl::TraceRound round;
    std::memcpy(&round, progress_.bytes().data(), sizeof(round));
    return round;
}

void TraceKernels::resolve(Recorder& recorder, const TileView& view, const wgsl::TraceJob& job, WGPUBuffer denoised) {
    const gpu::UniformSlice uniform = context_.uniforms.push(job);
    gpu::ComputePass& pass = recorder.compute("resolve");
    pass.set_pipeline(*resolve_);
    frame_group_.bind_shading(pass, view, frame_group_.push({}));
    pass.set_group(
        2, context_.device.group(resolve_layout_, {film_, uniform.range, view.picture, view.radiance_out, denoised}),
        {uniform.offset});
    pass.dispatch(divide_up(view.tile.size.x, 8), divide_up(view.tile.size.y, 8));
}

}  // namespace bindery::render
