#include "render/trace/trace_pass.h"

#include "render/core/flat_indices.h"
#include "render/trace/stages.h"
#include "render/trace/trace_job.h"

namespace bindery::render {
namespace {

// The sky's guide is learnt in rounds, each of which follows what the earlier ones have found.
constexpr uint32_t learning_rounds = 2;
constexpr uint32_t samples_a_learning_round = 2;

/// Learning takes about a sample a pixel, within bounds.
Size size_for_learning(Size picture) {
    const double pixels = static_cast<double>(picture.width) * picture.height;
    const double scale = std::min(std::sqrt(std::clamp(pixels / 4, 16384.0, 65536.0) / pixels), 1.0);
    return {static_cast<uint32_t>(std::ceil(picture.width * scale)),
            static_cast<uint32_t>(std::ceil(picture.height * scale))};
}

int margin_for(const Trace& trace) {
    return trace.denoise ? Denoiser::margin : 0;
}

/// The pixels that are traced for a tile. Blocks, and the denoiser's coarsest level, start at the picture's corner.
Tile film_around(const Tile& tile, const FrameState& frame) {
    constexpr int alignment = wgsl::network_alignment;
    const int margin = margin_for(frame.look.trace);
    const glm::ivec2 low = glm::max(tile.origin - margin, 0) / alignment * alignment;
    const glm::ivec2 high = (tile.origin + tile.size + margin + alignment - 1) / alignment * alignment;
    return {low, glm::min(high, glm::ivec2(frame.camera.size.width, frame.camera.size.height)) - low};
}

}  // namespace

void check_trace(const Trace& trace, const Context& context) {
    if (trace.samples == 0) {
        return;
    }
    if (context.options.binding != Binding::Gpu) {
        fail(ErrorCode::InvalidArgument, "path tracing needs the gpu binding mode");
    }
    require_per_pixel_indices(context.device, context.options, "path tracing");
}

void TracePass::plan(FrameState& frame, const Scene& scene, const scene::DrawState& state) {
    if (frame.is_new_scene) {
        resources_.reset();
    }
    if (frame.is_traced()) {
        (resources_ ? *resources_ : resources_.emplace(kit_)).decals.plan(frame, scene, state);
    }
}

void TracePass::prepare(FrameState& frame) {
    if (frame.is_traced()) {
        resources_->kernels.prepare(*frame.scene);
        resources_->decals.prepare(frame);
    }
    if (frame.is_traced() && frame.look.trace.denoise && !denoiser_) {
        denoiser_.emplace(kit_.context, kit_.frame_group);
    }
}

void TracePass::update(FrameState& frame, const Scene& scene, const scene::DrawState& state) {
    if (!frame.is_traced()) {
        return;
    }
    Inputs inputs{frame.scene->version(),
                  {state.lights.version(), state.decals.version(), state.paint_images.version()},
                  frame.camera,
                  frame.look};
    inputs.look.trace.samples = 0;
    std::optional<Inputs>& last = resources_->inputs;
    if (!last || last->scene_version != inputs.scene_version) {
        resources_->kernels.update(*frame.scene, state);
    }
    const wgsl::TraceJob job = trace_job_of(scene, frame, kit_.context.options.samples);
    if (last != inputs || job.film_words != job_.film_words || samples_on_film_ > frame.look.trace.samples) {
        samples_on_film_ = 0;
    }
    last = std::move(inputs);
    job_ = job;
    frame.focus = job.focus;
    frame.film_pixel_limit = resources_->film.max_tile_pixels(job_);
    frame.film_margin = margin_for(frame.look.trace) + wgsl::network_alignment;
}

TileView TracePass::view_of(const FrameState& frame, const Tile& tile) const {
    TileView view = view_pass_.view_of(frame, frame.uniform());
    view.tile = tile;
    view.view = kit_.context.uniforms.push(frame.camera.view_of(tile));
    return view;
}

TileView TracePass::view_for_paths(const FrameState& frame, Size picture) const {
    Viewpoint camera = frame.camera;
    camera.size = picture;
    TileView view = view_pass_.view_of(frame, uniform_);
    view.tile = {.size = {picture.width, picture.height}};
    wgsl::View uniform = camera.view_of(view.tile);
    uniform.ghost_opacity = frame.look.ghost_opacity;
    view.view = kit_.context.uniforms.push(uniform);
    view.lighting.decal_bins = decal_bins_;
    return view;
}

// Paths go anywhere, so the bins are those of a parallel view that holds every decal.
void TracePass::bin_decals(Recorder& recorder, const FrameState& frame) {
    const PaintStore& paint = frame.scene->paint();
    Viewpoint all = frame.camera;
    uniform_ = frame.uniform();
    if (paint.decal_count() > 0) {
        all.slope = all.shift = glm::dvec2(0.0);
        for (int axis = 0; axis < 2; ++axis) {
            const glm::dvec2 reach = glm::abs(extent_along(paint.decal_bounds(), all.origin, all.axes[axis]));
            all.offset[axis] = std::clamp(std::max(reach.x, reach.y), 1e-15, 1e15);
        }
        uniform_.lens_slope = Vec2(all.slope);
        uniform_.lens_offset = Vec2(all.offset);
        uniform_.lens_shift = Vec2(all.shift);
    }
    decal_bins_ = resources_->decals.bin(recorder, paint, all, uniform_);
}

void TracePass::plan_learning(const FrameState& frame, bool is_learnt) {
    const Size size = size_for_learning(frame.camera.size);
    const uint32_t cells = frame.look.environment.shines() ? std::max(size.width * size.height / 8, 64U) : 0;
    job_.guide_cells = cells;
    resources_->kernels.reserve(uint64_t{frame.camera.size.width} * frame.camera.size.height * frame.look.trace.samples,
                                job_);
    for (uint32_t round = 0; cells > 0 && !is_learnt && round < learning_rounds; ++round) {
        wgsl::TraceJob job = job_;
        job.learns = 1;
        job.seed = ~job.seed;
        job.guide_cells = round == 0 ? 0 : cells;
        SampleStage{round * samples_a_learning_round, (round + 1) * samples_a_learning_round}.describe(job);
        resources_->histograms.reserve(
            Film::lay_out_blocks({.size = {size.width, size.height}}, uint64_t{cells} * wgsl::guide_words, job));
        steps_.push_back({job, size, resources_->histograms.get()});
    }
}

void TracePass::plan_tiles(const FrameState& frame, uint32_t first_sample) {
    const Trace& trace = frame.look.trace;
    std::vector jobs(tiles_.size(), job_);
    uint64_t bytes = 0;
    for (size_t i = 0; i < tiles_.size(); ++i) {
        bytes = std::max(bytes, Film::lay_out(film_around(tiles_[i], frame), trace, jobs[i]));
    }
    resources_->film.reserve(tiles_.size(), bytes);
    for (size_t i = 0; i < tiles_.size(); ++i) {
        for (const SampleStage& stage : sample_stages(first_sample, trace)) {
            stage.describe(jobs[i]);
            steps_.push_back({jobs[i], frame.camera.size, resources_->film.of_tile(i)});
        }
        steps_.back().finished_tile = tiles_[i];
    }
}

void TracePass::encode(Recorder& recorder, FrameState& frame) {
    if (!frame.is_traced()) {
        return;
    }
    const bool keeps_tiles = frame.tiles.size() == tiles_.size() && frame.tiles.front().size == tiles_.front().size;
    const uint32_t first_sample = keeps_tiles ? samples_on_film_ : 0;
    tiles_ = frame.tiles;
    samples_on_film_ = 0;
    job_.ground = frame.uniform().ground.plane;
    steps_.clear();
    plan_learning(frame, first_sample > 0);
    plan_tiles(frame, first_sample);
    all_paths_ = 1;
    for (const Step& step : steps_) {
        all_paths_ += step.paths();
    }
    finished_paths_ = 0;
    finished_rays_ = 0;
    bin_decals(recorder, frame);
    if (first_sample == 0) {
        resources_->kernels.weigh_lights(recorder, *frame.scene, view_for_paths(frame, frame.camera.size), job_);
    }
    start_step(recorder, frame);
}

void TracePass::start_step(Recorder& recorder, FrameState& frame) {
    const Step& step = steps_.front();
    resources_->kernels.start_stage(recorder, view_of(frame, tiles_.front()), step.film, step.job);
    trace_slice(recorder, frame);
}

void TracePass::trace_slice(Recorder& recorder, FrameState& frame) {
    Step& step = steps_.front();
    const Pacer::Slice slice = resources_->pacer.start(step.job.capacity);
    step.job.width = slice.width;
    resources_->kernels.trace(recorder, *frame.scene, view_for_paths(frame, step.picture), step.job, slice.rounds);
    frame.next_slice = [this, &frame](Recorder& next) { finish_slice(next, frame); };
}

void TracePass::finish_slice(Recorder& recorder, FrameState& frame) {
    const wgsl::TraceRound round = resources_->kernels.latest_round();
    const Step& step = steps_.front();
    resources_->pacer.finish(round.fresh > 0);
    frame.rays = finished_rays_ + (uint64_t{round.rays_high} << 32U | round.rays_low);
    if (round.survivors + round.fresh > 0) {
        const double samples = round.sample_number - step.job.first_sample + 1.0 * round.place / round.places;
        frame.progress =
            (finished_paths_ + step.paths() * samples / (step.job.end_sample - step.job.first_sample)) / all_paths_;
        trace_slice(recorder, frame);
        return;
    }
    finished_rays_ = frame.rays;
    finished_paths_ += step.paths();
    frame.progress = finished_paths_ / all_paths_;
    if (step.job.learns != 0) {
        resources_->kernels.build_guide(recorder, step.film, job_);
    } else if (step.finished_tile && step.job.denoised_signals > 0) {
        denoiser_->start(step.film, step.job);
    }
    finish_step(recorder, frame);
}

void TracePass::finish_step(Recorder& recorder, FrameState& frame) {
    const Step& step = steps_.front();
    if (step.finished_tile) {
        if (step.job.denoised_signals > 0 && !denoiser_->advance(recorder, view_of(frame, *step.finished_tile))) {
            frame.next_slice = [this, &frame](Recorder& next) { finish_step(next, frame); };
            return;
        }
        deliver(recorder, frame, *step.finished_tile);
    }
    steps_.pop_front();
    if (steps_.empty()) {
        samples_on_film_ = resources_->film.keeps_all() ? frame.look.trace.samples : 0;
    } else {
        start_step(recorder, frame);
    }
}

void TracePass::deliver(Recorder& recorder, FrameState& frame, const Tile& tile) {
    TileView view = view_of(frame, tile);
    wgsl::TraceJob job = steps_.front().job;
    // Some buffer must be bound.
    WGPUBuffer denoised = job.denoised_signals > 0 ? denoiser_->results() : resources_->histograms.get();
    if (!view_pass_.rasterises(frame)) {
        resources_->kernels.resolve(recorder, view, job, denoised);
        view_pass_.picture().deliver(recorder, frame, view);
        return;
    }
    if (const glm::ivec2 size = tiles_.front().size; std::exchange(resources_->underlay_size, size) != size) {
        resources_->underlay = create_storage_view(kit_.context.device, "traced picture", size, hdr_format);
    }
    view.radiance_out = resources_->underlay;
    job.is_underlay = 1;
    resources_->kernels.resolve(recorder, view, job, denoised);
    view_pass_.draw_over(recorder, frame, tile, resources_->underlay);
}

}  // namespace bindery::render
