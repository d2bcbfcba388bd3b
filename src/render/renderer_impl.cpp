#include "render/renderer_impl.h"

#include <bindery/layer.h>
#include <bindery/raster_timing.h>

#include <algorithm>

#include "asset/limits.h"
#include "base/text.h"
#include "render/check_look.h"
#include "render/core/flat_indices.h"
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

void render::check_frame(Size size, const Look& look, const Output& output, const Context& context) {
    check_size(size);
    check_look(look);
    check_trace(look.trace, context);
    if (output.layer != nullptr && (output.view != nullptr || output.read_back)) {
        fail(ErrorCode::InvalidArgument, "a frame in a layer has no picture for Output::view or Output::read_back");
    }
    if (output.linear && (output.view != nullptr || output.read_back)) {
        fail(ErrorCode::InvalidArgument, "a linear frame has no sRGB picture for Output::view or Output::read_back");
    }
    if (output.aovs.shades() && context.options.binding != Binding::Gpu) {
        fail(ErrorCode::InvalidArgument, "the normal and albedo AOVs need the gpu binding mode");
    }
}

Renderer::Impl::Impl(const Device& device, const RendererOptions& options)
    : table_follows_scene(options.table == TableBackend::Auto && device.adapter().is_cpu &&
                          device.capabilities().per_pixel_indices),
      forces_hardware(options.raster == Raster::Hardware || options.raster == Raster::Mixed),
      context(device, choose(device, options)),
      scenes(std::make_shared<render::SceneCache>(context)),
      plain_graph(std::make_unique<render::FrameGraph>(context, scenes)) {}

Renderer::Impl::Impl(const Impl* sibling)
    : table_follows_scene(sibling->table_follows_scene),
      forces_hardware(sibling->forces_hardware),
      context(sibling->context.device, sibling->context.options, sibling->context.programs.sibling()),
      multiview_programs(sibling->multiview_programs),
      scenes(std::make_shared<render::SceneCache>(context)) {}

void Renderer::Impl::drop_graphs() {
    graph = nullptr;
    plain_graph.reset();
    multiview_graph.reset();
    scenes = std::make_shared<render::SceneCache>(context);
}

// Every pass is built for one kind of table, so a change needs new graphs.
void Renderer::Impl::choose_table(const scene::DrawState& state) {
    const TableBackend table = render::has_many_image_sizes(state) ? TableBackend::Arrays : TableBackend::Native;
    if (table != context.options.table) {
        drop_graphs();
        context.options.table = table;
    }
}

// Counts what `step` costs. If it fails, the graph is left half updated, so the next frame starts with a new one.
template <class Step>
void Renderer::Impl::run(const Step& step) {
    const gpu::Counters before = context.device.counters();
    try {
        step();
    } catch (...) {
        drop_graphs();
        delivery.reset();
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

// Runs `step`, and for as long as the device lacks memory, again with smaller images. The first new try is with
// the same ones, since the failure has freed what earlier scenes and frames held.
template <class Step>
void Renderer::Impl::run_within_memory(const Step& step) {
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

std::shared_ptr<const scene::DrawState> Renderer::Impl::state_of(const Scene& scene) const {
    return scene.draw_state(false, render::RowTexture::max_rows(context.device));
}

std::shared_ptr<const render::LensWarp> Renderer::Impl::warp_for(const Lens& lens, Size picture) {
    if (!warp || !warp->is_for(lens, picture)) {
        warp = std::make_shared<const render::LensWarp>(lens, picture);
    }
    return warp;
}

void Renderer::Impl::start(const Scene& scene, const Camera& view, Size frame_size, const Look& look,
                           const Output& output) {
    const auto start_with = [&](const Camera& drawn, Size drawn_size, const Look& drawn_look, const Output& wanted) {
        const render::Viewpoint viewpoint = render::Viewpoint::of(drawn, drawn_size, scene, drawn_look);
        start(scene, look, false, [&] { graph->set_up(scene, viewpoint, drawn_look, wanted); });
    };
    if (view.lens.is_distorted()) {
        using render::LensWarp;
        Output for_pinhole = output;
        for_pinhole.aovs = aovs_of(LensWarp::pinhole_outputs(outputs_of(output.aovs)));
        start_with(warp_for(view.lens, frame_size)->pinhole_camera(view), LensWarp::pinhole_size(frame_size),
                   LensWarp::pinhole_look(look), for_pinhole);
    } else {
        start_with(view, frame_size, look, output);
    }
    size = frame_size;
    camera = view;
    aovs = output.aovs;
    is_warped = view.lens.is_distorted();
    drawn_generation = scene.latest_generation();
}

void Renderer::Impl::start(const Scene& scene, const Look& look, bool is_multiview,
                           const std::function<void()>& set_up) {
    stats.exposure = *look.exposure;
    stats.progress = 0.0;
    run_within_memory([&] {
        if (table_follows_scene) {
            choose_table(*state_of(scene));
        }
        render::Context& chosen = is_multiview ? *multiview_context : context;
        std::unique_ptr<render::FrameGraph>& owned = is_multiview ? multiview_graph : plain_graph;
        if (!owned) {
            chosen.options.table = context.options.table;
            owned = std::make_unique<render::FrameGraph>(chosen, scenes);
        }
        graph = owned.get();
        set_up();
        submit();
        const render::FrameState& frame = graph->frame();
        stats.raster = chosen.options.raster;
        stats.texture_bytes = frame.scene->materials().images().bytes();
        stats.buffer_bytes = frame.scene->buffer_bytes();
        stats.reduced_images = context.texture_budget.reduced_images;
        stats.dropped_levels = context.texture_budget.dropped_levels;
        stats.focus = frame.focus;
        stats.warnings = warnings_of(context.texture_budget, look);
        std::ranges::copy(frame.warnings, std::back_inserter(stats.warnings));
    });
}

std::optional<float> Renderer::Impl::known_exposure(const Scene& scene, const Camera& view, Size frame_size,
                                                    const Look& look, const Output& output) {
    // Nothing burns out in a linear picture, or where there is none.
    if (look.exposure || output.linear || !render::has_picture(output)) {
        return look.exposure.value_or(1.0F);
    }
    const std::shared_ptr<const scene::DrawState> state = state_of(scene);
    auto& reading = exposures.of(scene, state, look);
    if (!reading.exposure && !render::ExposureMeter::is_needed(*state, look)) {
        reading.exposure = 1.0F;
    }
    const bool is_still_empty =
        !reading.exposure && reading.empty_view == render::MeteredView::of(*state, view, frame_size, look);
    return is_still_empty ? 1.0F : reading.exposure;
}

float Renderer::Impl::remember(const Scene& scene, const Look& look, const render::ExposureMeter& meter, float exposure,
                               render::MeteredView view) {
    auto& reading = exposures.of(scene, state_of(scene), look);
    if (meter.saw_anything()) {
        reading.exposure = exposure;
    } else {
        reading.empty_view = std::move(view);
    }
    return exposure;
}

void Renderer::Impl::start_metering(const Scene& scene, Camera view, const render::ExposureMeter& meter) {
    view.lens.distortion = {};
    start(scene, view, meter.size(), meter.look(), {.linear = true});
    graph->discount_frame();
}

// Once the meter's picture is finished. Returns nothing if it has started another.
std::optional<float> Renderer::Impl::read_meter(const Scene& scene, const Camera& view, render::ExposureMeter& meter) {
    const std::optional<float> exposure = meter.read(graph->take({.radiance = true}).radiance);
    if (!exposure) {
        start_metering(scene, view, meter);
    }
    return exposure;
}

float Renderer::Impl::run_meter(const Scene& scene, const Camera& view, render::ExposureMeter& meter) {
    finish_earlier_work();
    start_metering(scene, view, meter);
    std::optional<float> exposure;
    while (!exposure) {
        wait();
        exposure = read_meter(scene, view, meter);
    }
    return *exposure;
}

void Renderer::Impl::advance() {
    run([&] { settle(); });
    if (in_flight || !metered) {
        return;
    }
    Metered frame = *std::exchange(metered, {});
    if (const std::optional<float> exposure = read_meter(*frame.scene, frame.camera, frame.meter)) {
        frame.look.exposure = remember(*frame.scene, frame.look, frame.meter, *exposure, std::move(frame.view));
        start(*frame.scene, frame.camera, frame.size, frame.look, frame.output);
    } else {
        metered = std::move(frame);
    }
}

void Renderer::Impl::wait_and_advance() {
    run([&] { context.device.wait(); });
    advance();
}

void Renderer::Impl::wait() {
    while (in_flight) {
        wait_and_advance();
    }
}

void Renderer::Impl::Delivery::take(render::FrameReads& reads, bool is_finished) const {
    if (const std::shared_ptr<render::ViewsCall> wanted = call.lock()) {
        reads.take(wanted->size, wanted->arrays, labels.get());
        wanted->is_done = is_last && is_finished;
    }
}

void Renderer::Impl::finish_earlier_work() {
    if (delivery) {
        wait();
        std::exchange(delivery, {})->take(graph->reads(), true);
    }
    metered.reset();
    stats = {};
}

void Renderer::Impl::submit() {
    awaits_pipelines = render::Programs::is_compiling();
    if (!awaits_pipelines) {
        graph->submit(timer ? &*timer : nullptr);
        stats.tiles = graph->frame().tiles.size();
    }
    in_flight = true;
}

void Renderer::Impl::settle() {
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

void Renderer::Impl::check_is_free(const Layer& layer) const {
    if (layer.sink().use_count() > 1 && !(graph != nullptr && graph->frame().layer == layer.sink())) {
        fail(ErrorCode::InvalidArgument, "another renderer has an unfinished frame in this layer");
    }
}

ViewVectors Renderer::Impl::take(const ViewOutputs& wanted, const scene::InstanceLabels* labels) {
    if (in_flight || size == Size()) {
        fail(ErrorCode::InvalidArgument, "there is no picture to take: the latest frame has not finished");
    }
    if (!is_warped) {
        return graph->take(wanted, labels);
    }
    const ViewOutputs drawn = render::LensWarp::pinhole_outputs(wanted);
    ViewVectors pinhole = graph->take(drawn, labels);
    ViewVectors warped;
    warp->apply(camera, allocate(pinhole, drawn, graph->frame().camera.size.pixels()),
                allocate(warped, wanted, size.pixels()));
    return warped;
}

// A pick waits for its frame to finish, as it reads the frame's bins.
void Renderer::Impl::start_pick() {
    if (wanted_pixel && !in_flight && !metered) {
        const glm::ivec2 pixel = *std::exchange(wanted_pixel, std::nullopt);
        graph->pick(is_warped ? warp->pinhole_pixel(pixel) : pixel);
    }
}

void Renderer::Impl::pick(const glm::ivec2& pixel) {
    wanted_pixel = pixel;
    run([&] { start_pick(); });
}

}  // namespace bindery
