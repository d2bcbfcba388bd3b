#include "console/job_renderer.h"

#include <bindery/file.h>

#include <algorithm>
#include <thread>

#include "common/json.h"
#include "console/output.h"
#include "console/progress_bar.h"
#include "console/signals.h"

namespace bindery::app {
namespace {

void show_tracing(Renderer& renderer, const Device& device) {
    ProgressBar bar;
    // The first slices say little of the pace, so the time left goes by what has been done since the first of them.
    std::optional<glm::dvec2> first;
    for (; !renderer.poll(); device.wait()) {
        throw_if_interrupted();
        const glm::dvec2 now(renderer.stats().progress, bar.seconds());
        first = !first && now.x > 0 ? now : first;
        bar.tick(now.x, [&] {
            const glm::dvec2 since = now - first.value_or(now);
            const std::string left = since.x > 0 ? ", " + as_clock((1 - now.x) * since.y / since.x) + " left" : "";
            return "tracing: " + std::to_string(static_cast<int>(100 * now.x)) + "%" + left;
        });
    }
}

/// A renderer's own waiting keeps a core busy to save a fraction of a millisecond. In a batch, other models need that
/// core, and the device that it keeps polling.
struct Sleeper {
    int64_t sleeps = 0;

    void operator()() {
        std::this_thread::sleep_for(std::chrono::microseconds(std::min<int64_t>(300 + 50 * sleeps++, 2000)));
    }
};

}  // namespace

JobRenderer::JobRenderer(const Device& device, const Request& request, bool is_batch)
    : JobRenderer(device, Renderer(device, request.renderer), is_batch) {
    const RendererOptions& options = request.renderer;
    if ((request.output.aovs.shades() || request.output.labels.any()) && options.binding != Binding::Gpu) {
        aov_renderer_.emplace(
            device, RendererOptions{.samples = 1, .table = options.table, .texture_budget = options.texture_budget});
    }
}

JobRenderer JobRenderer::sibling() const {
    JobRenderer other(device_, renderer_.sibling(), is_batch_);
    if (aov_renderer_) {
        other.aov_renderer_ = aov_renderer_->sibling();
    }
    return other;
}

void JobRenderer::meter(RenderJob& job, uint32_t views, const std::function<Camera(uint32_t)>& seek) {
    const bool is_automatic = !job.look.exposure;
    job.meter(renderer_, views, seek);
    if (is_automatic && job.look.exposure != 1.0F && !is_batch_) {
        log_message("the automatic exposure is " + significant(*job.look.exposure));
    }
}

void JobRenderer::wait(const RenderJob& job, Renderer& renderer) const {
    if (job.look.trace.samples > 0 && !is_batch_) {
        show_tracing(renderer, device_);
    }
    for (Sleeper sleep; is_batch_ && !renderer.poll();) {
        sleep();
    }
    renderer.wait();
}

RenderResult JobRenderer::render(const RenderJob& job, const Camera& camera) {
    return job.render(
        renderer_, camera, [&](Renderer& renderer) { wait(job, renderer); }, aov_renderer_ ? &*aov_renderer_ : nullptr);
}

void JobRenderer::render_views(const RenderJob& job, RenderJob::ViewList views,
                               const std::function<void(size_t, RenderResult)>& take) {
    // Each of a batch's threads has targets of its own, and a CPU driver should answer Ctrl-C soon.
    views.max_pixels = is_batch_ || device_.adapter().is_cpu ? batch_pixels : views.max_pixels;
    views.wait = [&](Renderer& renderer) { wait(job, renderer); };
    if (is_batch_) {
        views.idle = Sleeper();
    }
    job.render_views(renderer_, views, take, aov_renderer_ ? &*aov_renderer_ : nullptr);
}

std::vector<LabelledView> JobRenderer::label_views(const RenderJob& job, const RenderJob::ViewList& views) {
    return job.label_views(aov_renderer_ ? *aov_renderer_ : renderer_, views);
}

std::string cpu_driver_notice(const std::string& adapter, const Request& request) {
    const std::string reason = request.device.adapter.value_or(0) == 0 ? "no GPU was found; " : "";
    return reason + "drawing on the CPU with " + printable(adapter);
}

OutputFile node_names_file(const Scene& scene, const std::filesystem::path& path) {
    std::vector<NodeId> nodes = scene.roots();
    for (size_t i = 0; i < nodes.size(); ++i) {
        std::ranges::copy(scene.children(nodes[i]), std::back_inserter(nodes));
    }
    std::ranges::sort(nodes, {}, &NodeId::index);
    JsonWriter json;
    json.set("version", 1);
    json.set("names", [&] {
        for (const NodeId node : nodes) {
            json.set(std::to_string(node.index + 1), scene.name(node));
        }
    });
    return {path, [content = json.finish()](const std::filesystem::path& name) { save_file(name, content); }};
}

}  // namespace bindery::app
