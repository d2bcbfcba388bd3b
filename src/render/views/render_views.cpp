// The renderer's calls for many views.

#include "base/text.h"
#include "render/views/view_job.h"

namespace bindery {
namespace {

Output checked_output(const ViewOutputs& wanted, Size size, const Look& look, const render::Context& context) {
    const Output output{.read_back = wanted.color, .linear = wanted.radiance, .aovs = aovs_of(wanted)};
    if (wanted.color == wanted.radiance && (wanted.color || !output.aovs.any())) {
        fail(ErrorCode::InvalidArgument, "expected at least one output, and not both color and radiance");
    }
    render::check_frame(size, look, output, context);
    return output;
}

/// As for single frames, it is that of the first view which shows anything. Only a few are tried.
float exposure_for(Renderer::Impl& renderer, const render::ViewJob& job, const Output& output) {
    constexpr size_t most_tried = 8;
    for (size_t view = 0; view < job.cameras.size(); view += divide_up(job.cameras.size(), most_tried)) {
        if (job.pose) {
            job.pose(view);
        }
        const Camera& camera = job.cameras[view];
        if (const std::optional<float> known = renderer.known_exposure(job.scene, camera, job.size, job.look, output)) {
            return *known;
        }
        const std::shared_ptr<const scene::DrawState> state = renderer.state_of(job.scene);
        render::ExposureMeter meter(*state, job.size, job.look);
        const float exposure = renderer.run_meter(job.scene, camera, meter);
        if (meter.saw_anything()) {
            return renderer.remember(job.scene, job.look, meter, exposure, {});
        }
    }
    return 1.0F;
}

}  // namespace

ViewVectors Renderer::render_views(const Scene& scene, std::span<const Camera> cameras, Size size, const Look& look,
                                   const ViewOutputs& outputs, const ViewPoses& poses) {
    checked_output(outputs, size, look, impl_->context);
    ViewVectors views;
    wait_views(
        start_views(scene, cameras, size, look, allocate(views, outputs, cameras.size() * size.pixels()), poses));
    return views;
}

PendingViews Renderer::start_views(const Scene& scene, std::span<const Camera> cameras, Size size, const Look& look,
                                   const ViewArrays& arrays, const ViewPoses& poses) {
    if (cameras.empty()) {
        return {std::make_shared<render::ViewsCall>(render::ViewsCall{.is_done = true})};
    }
    const Output output = checked_output(render::outputs_in(arrays), size, look, impl_->context);
    const auto check_length = [&](const char* name, size_t channels, auto array) {
        if (!array.empty() && array.size() != cameras.size() * size.pixels() * channels) {
            fail(ErrorCode::InvalidArgument, "the array for {} has {} numbers; expected {} x {} x {} x {}", name,
                 array.size(), cameras.size(), size.height, size.width, channels);
        }
    };
    for_each_output(check_length, arrays);
    render::ViewPoser poser(scene, poses, cameras.size());
    render::ViewJob job{scene, cameras, size, look, arrays};
    if (!poser.is_still()) {
        job.pose = [&](size_t view) { poser.pose(view); };
    }
    job.look.exposure = exposure_for(*impl_, job, output);
    return render::start_job(*impl_, job);
}

bool Renderer::poll_views(const PendingViews& views) {
    return render::poll(*impl_, views);
}

void Renderer::wait_views(const PendingViews& views) {
    render::wait_for(*impl_, views);
}

}  // namespace bindery
