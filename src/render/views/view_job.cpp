// Cuts a list of views into frames.

#include "render/views/view_job.h"

#include <chrono>

#include "base/parallel.h"
#include "base/text.h"
#include "render/views/multiview_shaders.h"
#include "render/views/view_gatherer.h"

namespace bindery::render {
namespace {

// Of what one frame reads back. Two frames' worth are held at a time.
constexpr uint64_t most_frame_bytes = uint64_t{256} << 20;
// Of the pinhole's views that wait to be distorted.
constexpr uint64_t most_pinhole_pixels = 1 << 23;

size_t bytes_a_view(const ViewJob& job) {
    size_t bytes = 0;
    for_each_output([&](const char*, size_t, auto array) { bytes += array.size_bytes(); }, job.arrays);
    return bytes / job.cameras.size();
}

/// The plain graph has occlusion culling and the choice of rasterisers, which gain more on a large view or a heavy
/// scene.
bool suits_multiview(Renderer::Impl& renderer, const ViewJob& job) {
    constexpr uint64_t fewest_views = 4;
    constexpr uint64_t most_triangles = 8'000'000;
    return job.only_object != 0 ||
           (renderer.context.options.binding == Binding::Gpu && !renderer.forces_hardware && job.cameras.size() > 1 &&
            fewest_views * job.size.pixels() <= FrameGraph::max_batch_pixels &&
            FrameGraph::can_batch(*renderer.state_of(job.scene), job.look) &&
            job.scene.triangle_count() <= most_triangles);
}

void make_multiview_context(Renderer::Impl& renderer) {
    const Device& device = renderer.context.device;
    Renderer::Impl::MultiviewPrograms& shared = *renderer.multiview_programs;
    std::call_once(shared.made, [&] { shared.programs = multiview_programs(device); });
    RendererOptions options = renderer.context.options;
    options.raster = Raster::Compute;
    renderer.multiview_context = std::make_unique<Context>(device, options, shared.programs->sibling(), true);
}

/// The frames of a job whose lenses have no distortion.
class PinholeFrames {
public:
    PinholeFrames(Renderer::Impl& renderer, const ViewJob& job)
        : renderer_(renderer),
          job_(job),
          outputs_(outputs_in(job.arrays)),
          call_(std::make_shared<ViewsCall>(ViewsCall{job.size, job.arrays})) {}

    PendingViews start() {
        pose(0);
        is_multiview_ = suits_multiview(renderer_, job_);
        if (is_multiview_ && !renderer_.multiview_context) {
            make_multiview_context(renderer_);
        }
        objects_version_ = renderer_.state_of(job_.scene)->objects.version();
        for (size_t first = 0; first < job_.cameras.size(); first += renderer_.graph->frame().views.size()) {
            start_frame(first);
        }
        std::ranges::fill(slice(job_.arrays, job_.size, job_.cameras.size() - 1).flow, 0.0F);
        return {call_};
    }

private:
    void pose(size_t view) const {
        if (job_.pose) {
            job_.pose(view);
        }
    }

    Viewpoint viewpoint_of(size_t view) const {
        pose(view);
        // A triangle's id is what tells a point again in the next view.
        if (job_.pose && renderer_.state_of(job_.scene)->objects.version() != objects_version_ && outputs_.flow) {
            fail(ErrorCode::InvalidArgument, "optical flow needs the same meshes and materials in every view");
        }
        return Viewpoint::of(job_.cameras[view], job_.size, job_.scene, job_.look);
    }

    // The frame before must be finished, as it could not be drawn again once the scene has changed. It is copied out
    // while the GPU draws this one.
    void start_frame(size_t first) {
        renderer_.metered.reset();
        if (renderer_.delivery) {
            renderer_.wait();
            std::swap(renderer_.earlier_reads, renderer_.graph->reads());
        }
        const std::optional<Renderer::Impl::Delivery> earlier = std::exchange(renderer_.delivery, {});
        const auto deliver_earlier = [&] {
            if (earlier) {
                earlier->take(renderer_.earlier_reads, true);
            }
        };
        renderer_.size = {};
        renderer_.wanted_pixel.reset();
        renderer_.stats = first == 0 ? FrameStats() : renderer_.stats;
        try {
            renderer_.start(job_.scene, job_.look, is_multiview_, [&] { set_up(first); });
        } catch (...) {
            deliver_earlier();
            throw;
        }
        renderer_.delivery = {call_, labels_, first + renderer_.graph->frame().views.size() == job_.cameras.size()};
        deliver_earlier();
    }

    void set_up(size_t first) {
        FrameGraph& graph = *renderer_.graph;
        const Viewpoint camera = viewpoint_of(first);
        const Output output{.read_back = outputs_.color, .linear = outputs_.radiance, .aovs = aovs_of(outputs_)};
        graph.set_up(job_.scene, camera, job_.look, output, first, job_.only_object);
        labels_ = outputs_.id || outputs_.object ? job_.scene.instance_labels() : nullptr;

        const size_t most = graph.frame().is_traced() ? 1 : std::max<size_t>(most_frame_bytes / bytes_a_view(job_), 1);
        const size_t end = std::min(first + most, job_.cameras.size());
        const std::shared_ptr<const scene::DrawState> state = renderer_.state_of(job_.scene);
        ViewGatherer gatherer(graph, *state, is_multiview_ && job_.pose);
        graph.views().reserve(job_.pose ? 0 : end - first);
        for (size_t view = first + 1; view < end; ++view) {
            const Viewpoint next = viewpoint_of(view);
            if ((labels_ && job_.pose && labels_ != job_.scene.instance_labels()) || !gatherer.add(next)) {
                break;
            }
        }
        gatherer.upload(labels_.get());
    }

    Renderer::Impl& renderer_;
    const ViewJob& job_;
    const ViewOutputs outputs_;
    const std::shared_ptr<ViewsCall> call_;
    std::shared_ptr<const scene::InstanceLabels> labels_;
    bool is_multiview_ = false;
    uint64_t objects_version_ = 0;
};

/// `count` of the job's views, from `first` on.
ViewJob part_of(const ViewJob& job, size_t first, size_t count) {
    ViewJob part = job;
    part.cameras = job.cameras.subspan(first, count);
    if (job.pose) {
        part.pose = [&job, first](size_t view) { job.pose(first + view); };
    }
    return part;
}

// For the flow, the view after them is drawn too.
void draw_distorted(Renderer::Impl& renderer, const ViewJob& job, size_t first, size_t count) {
    const ViewOutputs outputs = LensWarp::pinhole_outputs(outputs_in(job.arrays));
    ViewJob pinhole = part_of(job, first, std::min(count + (outputs.flow ? 1 : 0), job.cameras.size() - first));
    std::vector<std::shared_ptr<const LensWarp>> warps;
    std::vector<Camera> cameras;
    for (const Camera& camera : pinhole.cameras) {
        if (camera.lens.orthographic) {
            fail(ErrorCode::InvalidArgument, "optical flow cannot mix orthographic lenses with distorted ones");
        }
        cameras.push_back(warps.emplace_back(renderer.warp_for(camera.lens, job.size))->pinhole_camera(camera));
    }
    ViewVectors drawn;
    pinhole.cameras = cameras;
    pinhole.size = LensWarp::pinhole_size(job.size);
    pinhole.look = LensWarp::pinhole_look(job.look);
    pinhole.arrays = allocate(drawn, outputs, cameras.size() * pinhole.size.pixels());
    wait_for(renderer, PinholeFrames(renderer, pinhole).start());
    parallel_for_each(count, 1, [&](size_t i) {
        warps[i]->apply(cameras[i], slice(pinhole.arrays, pinhole.size, i), slice(job.arrays, job.size, first + i),
                        i + 1 < warps.size() ? warps[i + 1].get() : nullptr);
    });
}

}  // namespace

ViewOutputs outputs_in(const ViewArrays& arrays) {
    ViewOutputs outputs;
    for_each_output([](const char*, size_t, auto array, bool& is_wanted) { is_wanted = !array.empty(); }, arrays,
                    outputs);
    return outputs;
}

ViewPoser::ViewPoser(const Scene& scene, const ViewPoses& poses, size_t views)
    : poses_(poses), nodes_(scene, poses.nodes) {
    for (const auto& [name, count] :
         {std::pair("transforms", poses.transforms.size()), {"visibilities", poses.visible.size()}}) {
        if (count != 0 && count != views * poses.nodes.size()) {
            fail(ErrorCode::InvalidArgument, "found {} {}; expected one for each of {} nodes in each of {} views",
                 count, name, poses.nodes.size(), views);
        }
    }
}

void ViewPoser::pose(size_t view) {
    if (std::exchange(posed_, view) == view) {
        return;
    }
    if (poses_.before_view) {
        poses_.before_view(view);
    }
    const auto of_view = [&](auto all) {
        return all.empty() ? all : all.subspan(view * poses_.nodes.size(), poses_.nodes.size());
    };
    nodes_.set(of_view(poses_.transforms), of_view(poses_.visible));
}

PendingViews start_job(Renderer::Impl& renderer, const ViewJob& job) {
    const auto is_distorted = [](const Camera& camera) { return camera.lens.is_distorted(); };
    if (std::ranges::none_of(job.cameras, is_distorted)) {
        return PinholeFrames(renderer, job).start();
    }
    const size_t most = std::max<size_t>(most_pinhole_pixels / LensWarp::pinhole_size(job.size).pixels(), 1);
    // Flow joins the views, so they must all be drawn alike.
    const auto is_warped = [&](size_t view) { return !job.arrays.flow.empty() || is_distorted(job.cameras[view]); };
    for (size_t first = 0, count = 0; first < job.cameras.size(); first += count) {
        count = 1;
        while (count < most && first + count < job.cameras.size() && is_warped(first + count) == is_warped(first)) {
            ++count;
        }
        if (is_warped(first)) {
            draw_distorted(renderer, job, first, count);
        } else {
            ViewJob plain = part_of(job, first, count);
            plain.arrays = slice(job.arrays, job.size, first, count);
            wait_for(renderer, PinholeFrames(renderer, plain).start());
        }
    }
    return {std::make_shared<ViewsCall>(ViewsCall{.is_done = true})};
}

// Polling copies each batch as it arrives, beside the GPU's work on the next.
void wait_for(Renderer::Impl& renderer, const PendingViews& views) {
    using Clock = std::chrono::steady_clock;
    const Device& device = renderer.context.device;
    const auto stop_spinning = Clock::now() + std::chrono::milliseconds(device.adapter().is_cpu ? 0 : 200);
    while (!poll(renderer, views)) {
        if (Clock::now() >= stop_spinning) {
            renderer.wait_and_advance();
        }
    }
}

bool poll(Renderer::Impl& renderer, const PendingViews& views) {
    if (views.call && views.call->is_done) {
        return true;
    }
    if (!views.call || !renderer.delivery || renderer.delivery->call.lock() != views.call) {
        fail(ErrorCode::InvalidArgument, "these views have failed, or were not started by this renderer");
    }
    if (renderer.in_flight) {
        renderer.advance();
    }
    renderer.delivery->take(renderer.graph->reads(), !renderer.in_flight);
    if (!renderer.in_flight) {
        renderer.delivery.reset();
    }
    return views.call->is_done;
}

}  // namespace bindery::render
