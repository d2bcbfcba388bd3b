#pragma once

#include <bindery/render_job.h>

namespace bindery::app {

/// The renderers that a request needs, and the way to wait for them.
class JobRenderer {
public:
    /// In a batch it prints nothing, and leaves the processor to other models while it waits.
    JobRenderer(const Device& device, const Request& request, bool is_batch);

    /// One for another thread, with the same pipelines.
    JobRenderer sibling() const;

    const RendererOptions& options() const { return renderer_.options(); }

    /// As RenderJob::meter and RenderJob::render.
    void meter(RenderJob& job, uint32_t views, const std::function<Camera(uint32_t view)>& seek);
    RenderResult render(const RenderJob& job, const Camera& camera);

private:
    JobRenderer(Device device, Renderer renderer, bool is_batch)
        : device_(std::move(device)), renderer_(std::move(renderer)), is_batch_(is_batch) {}

    Device device_;
    Renderer renderer_;
    bool is_batch_;
    std::optional<Renderer> aov_renderer_;  ///< For the outputs that the chosen binding mode cannot give.
};

/// The name of each node under the id that it has in an id picture.
OutputFile node_names_file(const Scene& scene, const std::filesystem::path& path);

/// What to tell the user when frames will be drawn without a GPU.
std::string cpu_driver_notice(const std::string& adapter, const Request& request);

}  // namespace bindery::app
