#include <bindery/layer.h>
#include <bindery/raster_timing.h>
#include <bindery/renderer.h>

#include <algorithm>
#include <cmath>

#include "asset/limits.h"
#include "base/text.h"
#include "render/check_look.h"
#include "render/core/flat_indices.h"
#include "render/exposure_meter.h"
#include "render/frame_graph.h"
#include "render/scene/image_sizes.h"
#include "render/trace/trace_pass.h"

namespace bindery {
namespace {

RendererOptions choose(const Device& device, RendererOptions options) {
    if (options.samples != 1 && options.samples != 4) {
        fail(ErrorCode::InvalidArgument, "found {} samples a pixel; expected 1 or 4", options.samples);
    }
    const bool computes = options.raster == Raster::Compute || options.raster == Raster::Mixed;
    if (computes && options.binding != Binding::Gpu) {
        fail(ErrorCode::InvalidArgument, "the compute rasteriser draws only the gpu binding mode");
    }
    const gpu::Capabilities& can = device.capabilities();
    if (options.table == TableBackend::Auto) {
        options.table = can.per_pixel_indices ? TableBackend::Native : TableBackend::Arrays;
    }
    if (computes) {
        render::require_per_pixel_indices(device, options, "the compute rasteriser");
    }
    if (options.binding == Binding::Gpu && render::needs_flat_indices(device, options)) {
        options.binding = Binding::Instanced;
    }
    if (options.binding != Binding::Gpu) {
        options.raster = Raster::Hardware;
    } else if (options.raster == Raster::Auto) {
        const std::optional<RasterTimings> timings = remembered_raster_timings(device);
        options.raster = timings ? timings->fastest() : Raster::Compute;
    }
    return options;
}

void check(const Output& output, const RendererOptions& options) {
    if (output.layer != nullptr && (output.view != nullptr || output.read_back)) {
        fail(ErrorCode::InvalidArgument, "a frame in a layer has no picture for Output::view or Output::read_back");
    }
    if (output.linear && (output.view != nullptr || output.read_back)) {
        fail(ErrorCode::InvalidArgument, "a linear frame has no sRGB picture for Output::view or Output::read_back");
    }
    if ((output.aovs.normal || output.aovs.albedo) && options.binding != Binding::Gpu) {
        fail(ErrorCode::InvalidArgument, "the normal and albedo AOVs need the gpu binding mode");
    }
}

std::vector<Warning> warnings_of(const render::TextureBudget& room, const Look& look) {
    std::vector<Warning> warnings;
    for (const auto& [image, warning] : room.damaged_images) {
        if (warnings.size() == asset::limits::warnings) {
            warnings.push_back(
                {"more-warnings", text("{} more images are damaged", room.damaged_images.size() - warnings.size())});
            break;
        }
        warnings.push_back(warning);
    }
    if (room.reduced_images > 0) {
        warnings.push_back(
            {"reduced-images", text("to fit the texture memory, {} of the images lost up to {} of their top mip levels",
                                    room.reduced_images, room.dropped_levels)});
    }
    if (room.oversized_images > 0) {
        warnings.push_back(
            {"reduced-images",
             text("to fit the device's largest texture, {} of the images lost top mip levels", room.oversized_images)});
    }
    if (look.background == Background::Sky && look.environment.is_reduced()) {
        const HdrImage& sky = *look.environment.image();
        warnings.push_back(
            {"reduced-panorama", text("the sky is drawn from the panorama reduced to {}x{}", sky.width, sky.height)});
    }
    return warnings;
}

// Adds up the passes of each name.
std::vector<FrameStats::Pass> by_name(const std::vector<gpu::PassTime>& times) {
    std::vector<FrameStats::Pass> passes;
    for (const gpu::PassTime& time : times) {
        auto pass = std::ranges::find(passes, time.label, &FrameStats::Pass::name);
        if (pass == passes.end()) {
            pass = passes.insert(pass, {time.label, 0.0});
        }
        pass->milliseconds += time.milliseconds;
    }
    return passes;
}

}  // namespace

struct Renderer::Impl {
    Impl(const Device& device, const RendererOptions& options)
        : table_follows_scene(options.table == TableBackend::Auto && device.adapter().is_cpu &&
                              device.capabilities().per_pixel_indices),
          context(device, choose(device, options)),
          graph(std::make_unique<render::FrameGraph>(context)) {}

    Impl(const render::Context& sibling, bool follows_scene)
        : table_follows_scene(follows_scene),
          context(sibling.device, sibling.options, sibling.programs.sibling()),
          graph(std::make_unique<render::FrameGraph>(context)) {}

    /// Every pass is built for one kind of table, so a change needs a new graph.
    void choose_table(const scene::DrawState& state) {
        const TableBackend table = render::has_many_image_sizes(state) ? TableBackend::Arrays : TableBackend::Native;
        if (table != context.options.table) {
            graph.reset();
            context.options.table = table;
        }
    }

    /// Counts what `step` costs. If it fails, the graph is left half updated, so the next frame starts with a new one.
    template <class Step>
    void run(const Step& step) {
        const gpu::Counters before = context.device.counters();
        try {
            step();
        } catch (...) {
            graph.reset();
            in_flight = false;
            size = {};
            wanted_pixel.reset();
            metered.reset();
            throw;
        }
        const gpu::Counters after = context.device.counters();
        stats.draws += after.draws - before.draws;
        stats.bind_groups_created += after.bind_groups_created - before.bind_groups_created;
        stats.bind_group_sets += after.bind_group_sets - before.bind_group_sets;
        stats.upload_bytes += after.upload_bytes - before.upload_bytes;
    }

    /// Runs `step`, and for as long as the device lacks memory, again with smaller images. The first new try is with
    /// the same ones, since the failure has freed what earlier scenes and frames held.
    template <class Step>
    void run_within_memory(const Step& step) {
        render::TextureBudget& room = context.texture_budget;
        room.ceiling = UINT64_MAX;
        for (bool is_first = true;; is_first = false) {
            try {
                run(step);
                return;
            } catch (const Error& error) {
                if (!room.can_shrink() || (error.code() != ErrorCode::OutOfMemory && !room.table_is_full)) {
                    throw;
                }
            } catch (const std::bad_alloc&) {
                // A CPU driver's textures take the memory that decoding needs.
                if (!room.can_shrink() || !context.device.adapter().is_cpu) {
                    throw;
                }
            }
            room.ceiling = is_first ? room.ceiling : room.planned_bytes - 1;
            room.planned_bytes = 0;
            if (context.device.capabilities().waits) {
                context.device.wait();
            }
        }
    }

    /// With the device's limit, so that a BVH for decals which it cannot hold is not built first.
    std::shared_ptr<const scene::DrawState> state_of(const Scene& scene) const {
        return scene.draw_state(false, render::RowTexture::max_rows(context.device));
    }

    /// `look` has an exposure.
    void start(const Scene& scene, const Camera& camera, Size frame_size, const Look& look, const Output& output) {
        const render::Viewpoint viewpoint = render::Viewpoint::of(camera, frame_size, scene, look);
        stats.exposure = *look.exposure;
        stats.progress = 0.0;
        drawn_generation = scene.latest_generation();
        run_within_memory([&] {
            if (table_follows_scene) {
                choose_table(*state_of(scene));
            }
            if (!graph) {
                graph = std::make_unique<render::FrameGraph>(context);
            }
            size = frame_size;
            graph->set_up(scene, viewpoint, look, output);
            submit();
            stats.texture_bytes = graph->frame().scene->materials().images().bytes();
            stats.buffer_bytes = graph->frame().scene->buffer_bytes();
            stats.reduced_images = context.texture_budget.reduced_images;
            stats.dropped_levels = context.texture_budget.dropped_levels;
            stats.focus = graph->frame().focus;
            stats.warnings = warnings_of(context.texture_budget, look);
            std::ranges::copy(graph->frame().warnings, std::back_inserter(stats.warnings));
        });
    }

    void start_metering(const Scene& scene, const Camera& camera, const render::ExposureMeter& meter) {
        start(scene, camera, meter.size(), meter.look(), {.linear = true});
        graph->discount_frame();
    }

    /// Once the meter's picture is finished. Returns nothing if it has started another.
    std::optional<float> read_meter(const Scene& scene, const Camera& camera, render::ExposureMeter& meter) {
        const std::optional<float> exposure = meter.read(graph->picture().take_radiance());
        if (!exposure) {
            start_metering(scene, camera, meter);
        }
        return exposure;
    }

    /// Takes the frame in flight further, and starts the one that waits for the meter.
    void advance() {
        run([&] { settle(); });
        if (in_flight || !metered) {
            return;
        }
        Metered frame = *std::exchange(metered, {});
        frame.look.exposure = read_meter(*frame.scene, frame.camera, frame.meter);
        if (frame.look.exposure) {
            auto& reading = exposures.of(*frame.scene, state_of(*frame.scene), frame.look);
            if (frame.meter.saw_anything()) {
                reading.exposure = frame.look.exposure;
            } else {
                reading.empty_view = std::move(frame.view);
            }
            start(*frame.scene, frame.camera, frame.size, frame.look, frame.output);
        } else {
            metered = std::move(frame);
        }
    }

    void wait_and_advance() {
        run([&] { context.device.wait(); });
        advance();
    }

    void submit() {
        awaits_pipelines = render::Programs::is_compiling();
        if (!awaits_pipelines) {
            graph->submit(timer ? &*timer : nullptr);
            stats.tiles = graph->frame().tiles.size();
        }
        in_flight = true;
    }

    void settle() {
        context.device.poll();
        if (awaits_pipelines) {
            submit();
            return;
        }
        if (graph->is_pending()) {
            return;
        }
        in_flight = false;
        if (timer) {
            const gpu::FrameTimes& times = timer->times();
            stats.gpu_milliseconds = times.milliseconds;
            stats.passes = by_name(times.passes);
        }
        if (graph->grow_overflowed_lists()) {
            ++stats.redraws;
            submit();
        } else {
            in_flight = graph->submit_next_slice(timer ? &*timer : nullptr);
        }
        stats.rays = graph->frame().rays;
        stats.progress = in_flight ? graph->frame().progress : 1.0;
        start_pick();
    }

    /// Only a renderer with an unfinished frame in it shares a layer's sink.
    void check_is_free(const Layer& layer) const {
        if (layer.sink().use_count() > 1 && !(graph && graph->frame().layer == layer.sink())) {
            fail(ErrorCode::InvalidArgument, "another renderer has an unfinished frame in this layer");
        }
    }

    render::FrameGraph& finished_frame() const {
        if (in_flight || !graph) {
            fail(ErrorCode::InvalidArgument, "there is no picture to take: the latest frame has not finished");
        }
        return *graph;
    }

    /// A pick waits for its frame to finish, as it reads the frame's bins.
    void start_pick() {
        if (wanted_pixel && !in_flight && !metered) {
            graph->pick(*std::exchange(wanted_pixel, std::nullopt));
        }
    }

    /// A frame that waits for its exposure. In a browser, which cannot block, the scene must outlive that wait.
    struct Metered {
        const Scene* scene;
        Camera camera;
        Size size;
        Look look;
        Output output;
        render::ExposureMeter meter;
        render::MeteredView view;
    };

    const bool table_follows_scene;  ///< See image_sizes.h.
    render::Context context;
    render::ExposureMemory exposures;
    std::optional<Metered> metered;
    std::unique_ptr<render::FrameGraph> graph;
    std::optional<gpu::PassTimer> timer;
    FrameStats stats;
    bool in_flight = false;
    bool awaits_pipelines = false;  ///< The frame in flight is not yet submitted.
    Size size;                      ///< Of the latest frame; empty if that failed.
    std::optional<glm::ivec2> wanted_pixel;
    uint32_t drawn_generation = 0;  ///< A node of a later one has taken the place of one that the frame shows.
};

Size picture_size(const Lens& lens, uint32_t longer_side) {
    const double aspect = lens.aspect.value_or(1.0F);
    if (!std::isfinite(aspect) || aspect <= 0.0) {
        fail(ErrorCode::InvalidArgument, "aspect is {}; expected a number above 0", aspect);
    }
    const auto shorter_side =
        static_cast<uint32_t>(std::max(std::round(longer_side * std::min(aspect, 1 / aspect)), 1.0));
    return aspect >= 1.0 ? Size{longer_side, shorter_side} : Size{shorter_side, longer_side};
}

Renderer::Renderer(const Device& device, const RendererOptions& options)
    : impl_(std::make_unique<Impl>(device, options)) {}
Renderer::Renderer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Renderer Renderer::sibling() const {
    return Renderer(std::make_unique<Impl>(impl_->context, impl_->table_follows_scene));
}

Image Renderer::render(const Scene& scene, const Camera& camera, Size size, const Look& look) {
    draw(scene, camera, size, look, {.read_back = true});
    wait();
    return take_image();
}

void Renderer::draw(const Scene& scene, const Camera& camera, Size size, const Look& look, const Output& output) {
    render::check_size(size);
    render::check_look(look);
    check(output, options());
    render::check_trace(look.trace, impl_->context);
    if (output.layer != nullptr) {
        render::check_own_planes(camera.lens);
        impl_->check_is_free(*output.layer);
    }
    impl_->metered.reset();
    impl_->stats = {};
    Look exposed = look;
    // Nothing burns out in a linear picture.
    if (!look.exposure && output.linear) {
        exposed.exposure = 1.0F;
    } else if (!look.exposure) {
        const std::shared_ptr<const scene::DrawState> state = impl_->state_of(scene);
        auto& reading = impl_->exposures.of(scene, state, look);
        if (!reading.exposure && !render::ExposureMeter::is_needed(*state, look)) {
            reading.exposure = 1.0F;
        }
        const bool is_still_empty =
            !reading.exposure && reading.empty_view == render::MeteredView::of(*state, camera, size, look);
        exposed.exposure = is_still_empty ? 1.0F : reading.exposure;
    }
    if (exposed.exposure) {
        impl_->start(scene, camera, size, exposed, output);
        return;
    }
    const render::ExposureMeter meter(*impl_->state_of(scene), size, look);
    impl_->start_metering(scene, camera, meter);
    impl_->metered = {&scene,
                      camera,
                      size,
                      look,
                      output,
                      meter,
                      render::MeteredView::of(*impl_->state_of(scene), camera, size, look)};
    while (impl_->metered && impl_->context.device.capabilities().waits) {
        impl_->wait_and_advance();
    }
}

float Renderer::meter(const Scene& scene, const Camera& camera, Size size, const Look& look) {
    render::check_size(size);
    render::check_look(look);
    render::check_trace(look.trace, impl_->context);
    if (!render::ExposureMeter::is_needed(*impl_->state_of(scene), look)) {
        return 1.0F;
    }
    render::ExposureMeter meter(*impl_->state_of(scene), size, look);
    impl_->metered.reset();
    impl_->stats = {};
    impl_->start_metering(scene, camera, meter);
    std::optional<float> exposure;
    while (!exposure) {
        wait();
        exposure = impl_->read_meter(scene, camera, meter);
    }
    return *exposure;
}

bool Renderer::poll() {
    if (impl_->in_flight) {
        impl_->advance();
    }
    return !impl_->in_flight;
}

void Renderer::wait() {
    while (impl_->in_flight) {
        impl_->wait_and_advance();
    }
}

Image Renderer::take_image() {
    poll();
    return impl_->finished_frame().picture().take_image();
}

std::vector<float> Renderer::take_radiance() {
    poll();
    return impl_->finished_frame().picture().take_radiance();
}

Aovs Renderer::take_aovs(const Scene& scene) {
    poll();
    Aovs aovs = impl_->finished_frame().take_aovs(scene);
    if (scene.latest_generation() != impl_->drawn_generation) {
        const auto is_newer = [&](uint32_t id) {
            return id != 0 && scene.node_at(id - 1).generation > impl_->drawn_generation;
        };
        std::ranges::replace_if(aovs.id, is_newer, 0);
    }
    return aovs;
}

void Renderer::pick(uint32_t x, uint32_t y) {
    if (x >= impl_->size.width || y >= impl_->size.height) {
        fail(ErrorCode::InvalidArgument, "there is no pixel {}, {} to pick: the latest frame is {}x{}", x, y,
             impl_->size.width, impl_->size.height);
    }
    impl_->wanted_pixel.emplace(x, y);
    impl_->run([&] { impl_->start_pick(); });
}

std::optional<Pick> Renderer::take_pick(const Scene& scene) {
    poll();
    std::optional<Pick> pick = impl_->graph && !impl_->wanted_pixel ? impl_->graph->take_pick(scene) : std::nullopt;
    if (pick && pick->node.generation > impl_->drawn_generation) {
        pick->node = {};
    }
    return pick;
}

void Renderer::time_passes(bool on) {
    impl_->timer.reset();
    if (on) {
        impl_->timer.emplace(impl_->context.device);
    }
}

const RendererOptions& Renderer::options() const {
    return impl_->context.options;
}

const FrameStats& Renderer::stats() const {
    return impl_->stats;
}

}  // namespace bindery
