#include "render/frame_graph.h"

#include <bindery/layer.h>

#include <ranges>

#include "base/parallel.h"
#include "base/text.h"
#include "render/frame_uniform.h"
#include "render/ground/ground_pass.h"
#include "render/light/environment_pass.h"
#include "render/light/light_pass.h"
#include "render/trace/trace_pass.h"
#include "render/view/flow_pass.h"
#include "render/view/transmission_pass.h"

namespace bindery::render {

bool FrameGraph::can_batch(const scene::DrawState& state, const Look& look) {
    return look.trace.samples == 0 && look.section.planes.empty() && state.decals.size() == 0 &&
           state.emitters.size() == 0 && (state.styles & wgsl::instance_highlighted) == 0;
}

FrameGraph::FrameGraph(Context& context, std::shared_ptr<SceneCache> scenes)
    : context_(context),
      scenes_(scenes ? std::move(scenes) : std::make_shared<SceneCache>(context)),
      reads_(context.device),
      kit_(context),
      aovs_(kit_),
      pick_(kit_),
      view_(kit_, scenes_->latest(), aovs_),
      scene_serial_(scenes_->serial()) {
    passes_ = {
        own<EnvironmentPass>(context),
        own<LightPass>(kit_),
        own<GroundPass>(kit_),
        own<DecalPass>(context, kit_.frame_group),
        &kit_.particles,
        own<TransmissionPass>(context, view_),
        &view_,
        own<TracePass>(kit_, view_),
        &aovs_,
        own<FlowPass>(kit_, aovs_),
    };
    context.programs.start();
    context.programs.compile();
}

void FrameGraph::set_up(const Scene& scene, const Viewpoint& camera, const Look& look, const Output& output,
                        size_t first_view, uint32_t only_object) {
    const uint64_t max_bvh_rows = RowTexture::max_rows(context_.device);
    const std::shared_ptr<const scene::DrawState> state =
        scene.draw_state(look.trace.samples > 0 && has_picture(output), max_bvh_rows);
    GpuScene& uploaded = scenes_->of(state);
    const bool is_new_scene = std::exchange(scene_serial_, scenes_->serial()) != scenes_->serial();
    const bool has_drawn_scene = std::exchange(has_drawn_scene_, true) && !is_new_scene;
    frame_ = {.views = {{camera}},
              .first_view = first_view,
              .camera = camera,
              .only_object = only_object,
              .look = look,
              .output = output,
              .layer = output.layer != nullptr ? output.layer->sink() : nullptr,
              .scene = &uploaded,
              .reads = &reads_,
              .is_new_scene = is_new_scene,
              .culls_occluded = has_drawn_scene && !context_.is_multiview,
              .list_pixel_limit = is_new_scene ? UINT64_MAX : frame_.list_pixel_limit};
    frame_.batch = frame_.views;
    // With no picture, there is nothing to light or to trace.
    if (!frame_.draws_color()) {
        frame_.look.shadows = frame_.look.ground.enabled = false;
        frame_.look.trace.samples = 0;
    }
    first_view_ = first_view;
    can_batch_ = context_.is_multiview && can_batch(*state, look);
    for (Pass* pass : passes_) {
        pass->plan(frame_, scene, *state);
    }
    if (frame_.lights.shadow_rays) {
        scene.draw_state(true, max_bvh_rows);
    }
    frame_.scene->plan(state, frame_.look, frame_.lights);
    // Backwards, because the pipelines that shade are the slowest to compile and so should start first.
    for (Pass* pass : std::views::reverse(passes_)) {
        pass->prepare(frame_);
    }
    if (context_.is_multiview) {
        scenes_->context().programs.compile();
    }
    context_.programs.start();
    if (context_.programs.has_work()) {
        // A driver takes about as long to allocate the targets as to fetch the pipelines from its cache.
        parallel_invoke({[&] { frame_.scene->upload(*state); }, [&] { context_.programs.compile(); },
                         [&] { view_.make_tiles(frame_, frame_.is_traced() ? Size{1, 1} : camera.size); }});
    } else {
        frame_.scene->upload(*state);
    }
    for (Pass* pass : passes_) {
        pass->update(frame_, scene, *state);
    }
}

size_t FrameGraph::batch_size(std::span<const FrameView> views) const {
    const Size size = frame_.camera.size;
    const uint32_t max_side = context_.device.limits().maxTextureDimension2D;
    if (!can_batch_ || size.width > max_side) {
        return 1;
    }
    const uint64_t pixels = std::min(max_batch_pixels, kit_.max_tile_pixels(frame_, 4));
    const uint64_t most =
        std::clamp<uint64_t>(std::min<uint64_t>({pixels / size.pixels(), max_side / size.height,
                                                 Recorder::clusters_in_part / (frame_.scene->clusters().count() + 1)}),
                             1, wgsl::max_views);
    views = views.first(divide_up(views.size(), divide_up(views.size(), most)));
    for (const Pass* pass : passes_) {
        views = views.first(pass->batch_size(frame_, views));
    }
    return views.size();
}

void FrameGraph::begin_batch(std::span<const FrameView> batch) {
    frame_.batch = batch;
    frame_.first_view = first_view_ + (batch.data() - frame_.views.data());
    frame_.camera = batch.front().camera;
    const wgsl::Frame shared = uniform_of(frame_.look, frame_.output);
    const Tile whole{.size = {frame_.camera.size.width, frame_.camera.size.height}};
    frame_.uniforms.clear();
    frame_.view_uniforms.resize(1);
    for (const FrameView& view : batch) {
        frame_.uniforms.push_back(with_camera(shared, view.camera));
        if (&view != batch.data()) {
            frame_.view_uniforms.push_back(view.camera.view_of(whole));
        }
    }
}

void FrameGraph::submit(gpu::PassTimer* timer) {
    reads_.clear();
    largest_tile_ = 0;
    for (std::span<const FrameView> rest = frame_.views; !rest.empty();) {
        begin_batch(rest.first(batch_size(rest)));
        Recorder recorder(context_, timer);
        if (rest.size() == frame_.views.size()) {
            frame_.scene->pose(recorder);
        }
        for (Pass* pass : passes_) {
            pass->encode(recorder, frame_);
        }
        largest_tile_ = std::max(largest_tile_, frame_.tiles.front().pixels());
        frame_.is_redraw = false;
        rest = rest.subspan(frame_.batch.size());
        if (rest.empty()) {
            end_submission(recorder);
        } else {
            recorder.submit();
        }
    }
}

ViewVectors FrameGraph::take(const ViewOutputs& wanted, const scene::InstanceLabels* labels) {
    if (wanted.color && !reads_.has(Plane::Color)) {
        fail(ErrorCode::InvalidArgument, "there is no picture to take: draw a frame with Output::read_back first");
    }
    if (wanted.radiance && !reads_.has(Plane::Radiance)) {
        fail(ErrorCode::InvalidArgument, "there is no radiance to take: draw a frame with Output::linear first");
    }
    const std::array aovs{Plane::Depth,    Plane::Normal,   Plane::Albedo,
                          Plane::Instance, Plane::Position, Plane::CameraNormal};
    if (!wanted.color && !wanted.radiance && std::ranges::none_of(aovs, [&](Plane each) { return reads_.has(each); })) {
        fail(ErrorCode::InvalidArgument, "there are no AOVs to take: draw a frame with Output::aovs first");
    }
    ViewVectors view;
    reads_.take(frame_.camera.size, allocate(view, wanted, frame_.camera.size.pixels()), labels);
    return view;
}

bool FrameGraph::submit_next_slice(gpu::PassTimer* timer) {
    if (!frame_.next_slice) {
        if (frame_.layer) {
            std::exchange(frame_.layer, nullptr)->finish();
        }
        return false;
    }
    Recorder recorder(context_, timer);
    std::exchange(frame_.next_slice, nullptr)(recorder);
    end_submission(recorder);
    return true;
}

// A layer outlives renderers, so it is among the lists only for its frame.
std::vector<GrowableList*> FrameGraph::lists() const {
    std::vector<GrowableList*> lists = context_.lists;
    if (frame_.layer) {
        lists.push_back(frame_.layer.get());
    }
    return lists;
}

void FrameGraph::end_submission(Recorder& recorder) {
    for (GrowableList* list : lists()) {
        list->read_count(recorder.encoder());
    }
    submission_ = recorder.submit();
}

bool FrameGraph::is_pending() const {
    return !context_.device.finished(submission_) || reads_.is_pending() ||
           std::ranges::any_of(passes_, &Pass::is_pending) || std::ranges::any_of(lists(), &GrowableList::is_pending);
}

bool FrameGraph::grow_overflowed_lists() {
    double load = 0;
    for (GrowableList* list : lists()) {
        load = std::max(load, list->grow());
    }
    if (load > 1) {
        if (largest_tile_ == 1) {
            fail(ErrorCode::LimitExceeded, "more surfaces overlap in one pixel than this device can list");
        }
        frame_.list_pixel_limit =
            std::max<uint64_t>(static_cast<double>(largest_tile_) / std::max(1.25 * load, 2.0), 1);
    }
    frame_.is_redraw = load > 0;
    return frame_.is_redraw;
}

}  // namespace bindery::render
