#include "render/denoise/denoiser.h"

namespace bindery::render {
namespace {

glm::ivec2 padded_size(const wgsl::TraceJob& job) {
    return {align_up(job.film_size.x, wgsl::network_alignment), align_up(job.film_size.y, wgsl::network_alignment)};
}

}  // namespace

Denoiser::Denoiser(Context& context, const FrameGroup& frame_group)
    : context_(context),
      frame_group_(frame_group),
      layout_(context.device.layout(
          "denoise", {kernel::writes.at(4), kernel::uniform.at(5), kernel::writes.at(6), kernel::writes.at(7)})),
      network_(context),
      results_(context.device, "denoised pixels") {
    const auto request = [&](std::string_view entry) {
        return context.programs.request({"denoise/exchange.wgsl"},
                                        {.entry = entry, .groups = {frame_group.shading_layout(), nullptr, layout_}});
    };
    gather_ = request("gather");
    keep_ = request("keep");
    estimate_risk_ = request("estimateRisk");
}

double Denoiser::products_in_slice() const {
    return context_.device.adapter().is_cpu ? 5e8 : 5e10;
}

void Denoiser::add_exchange(const gpu::ComputePipeline* kernel, const gpu::Buffer& tensor, const wgsl::Batch& batch,
                            int side) {
    tasks_.push_back({.record = [this, kernel, tensor, batch, side](Recorder& recorder) {
        const gpu::UniformSlice uniform = context_.uniforms.push(job_);
        gpu::ComputePass& pass = recorder.compute("denoise");
        pass.set_pipeline(*kernel);
        frame_group_.bind_shading(pass, view_, frame_group_.push(batch));
        pass.set_group(2, context_.device.group(layout_, {film_, uniform.range, tensor, results_.get()}),
                       {uniform.offset});
        pass.dispatch(padded_size(job_).x / side, padded_size(job_).y / side);
    }});
}

void Denoiser::start(const gpu::Buffer& film, const wgsl::TraceJob& job) {
    film_ = film;
    job_ = job;
    const glm::ivec2 size = padded_size(job);
    const uint64_t pixels = static_cast<uint64_t>(size.x) * size.y;
    network_.reserve(size);
    results_.reserve(sizeof(Vec4) * job.denoised_signals * (pixels + pixels / wgsl::risk_side / wgsl::risk_side));
    tasks_.clear();
    const std::vector<NetworkTask> layers = network_.tasks(products_in_slice());
    for (uint32_t signal = 0; signal < job.denoised_signals; ++signal) {
        // A single sample has no early ones to compare with.
        for (uint32_t is_early = 0; is_early <= std::min(job.first_late_sample, 1U); ++is_early) {
            const wgsl::Batch batch{.page = signal, .step = is_early};
            add_exchange(gather_, network_.input(), batch, 8);
            tasks_.insert(tasks_.end(), layers.begin(), layers.end());
            add_exchange(is_early == 0 ? keep_ : estimate_risk_, network_.output(), batch, is_early == 0 ? 8 : 16);
        }
    }
}

bool Denoiser::advance(Recorder& recorder, const TileView& view) {
    view_ = view;
    for (double products = 0; !tasks_.empty() && products < products_in_slice(); tasks_.pop_front()) {
        products += tasks_.front().products;
        tasks_.front().record(recorder);
    }
    return tasks_.empty();
}

}  // namespace bindery::render
