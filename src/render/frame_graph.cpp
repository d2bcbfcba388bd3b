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
#include "render/view/transmission_pass.h"

namespace bindery::render {

FrameGraph::FrameGraph(Context& context)
    : context_(context),
      frame_{.scene = std::make_unique<GpuScene>(context)},
      kit_(context),
      view_(kit_, *frame_.scene),
      aovs_(kit_, 0.5F),
      pick_(kit_, wgsl::least_visible_alpha) {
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
    };
    context.programs.start();
    context.programs.compile();
}

void FrameGraph::set_up(const Scene& scene, const Viewpoint& camera, const Look& look, const Output& output) {
    const uint64_t max_bvh_rows = RowTexture::max_rows(context_.device);
    const std::shared_ptr<const scene::DrawState> state = scene.draw_state(look.trace.samples > 0, max_bvh_rows);
    const bool is_new_scene = !frame_.scene->accepts(state);
    frame_ = {.camera = camera,
              .look = look,
              .output = output,
              .layer = output.layer != nullptr ? output.layer->sink() : nullptr,
              .scene = is_new_scene ? std::make_unique<GpuScene>(context_) : std::move(frame_.scene),
              .is_new_scene = is_new_scene,
              .culls_occluded = std::exchange(has_drawn_scene_, true) && !is_new_scene,
              .list_pixel_limit = is_new_scene ? UINT64_MAX : frame_.list_pixel_limit};
    for (Pass* pass : passes_) {
        pass->plan(frame_, scene, *state);
    }
    if (frame_.lights.shadow_rays) {
        scene.draw_state(true, max_bvh_rows);
    }
    frame_.scene->plan(state, look, frame_.lights);
    // Backwards, because the pipelines that shade are the slowest to compile and so should start first.
    for (Pass* pass : std::views::reverse(passes_)) {
        pass->prepare(frame_);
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

void FrameGraph::submit(gpu::PassTimer* timer) {
    Recorder recorder(context_, timer);
    frame_.uniform = uniform_of(frame_.camera, frame_.look, frame_.output);
    frame_.scene->pose(recorder);
    for (Pass* pass : passes_) {
        pass->encode(recorder, frame_);
    }
    end_submission(recorder);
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
    return !context_.device.finished(submission_) || std::ranges::any_of(passes_, &Pass::is_pending) ||
           std::ranges::any_of(lists(), &GrowableList::is_pending);
}

bool FrameGraph::grow_overflowed_lists() {
    double load = 0;
    for (GrowableList* list : lists()) {
        load = std::max(load, list->grow());
    }
    if (load > 1) {
        const uint64_t pixels = frame_.tiles.front().pixels();
        if (pixels == 1) {
            fail(ErrorCode::LimitExceeded, "more surfaces overlap in one pixel than this device can list");
        }
        frame_.list_pixel_limit = std::max<uint64_t>(static_cast<double>(pixels) / std::max(1.25 * load, 2.0), 1);
    }
    frame_.is_redraw = load > 0;
    return frame_.is_redraw;
}

}  // namespace bindery::render
