#pragma once

#include <bindery/render_job.h>

namespace bindery::app {

/// The renderers that a request needs, and the way to wait for them.
class JobRenderer {
public:
    /// The most that a batch draws at once for one model, unless a single view has more.
    static constexpr size_t batch_pixels = size_t{1} << 20;

    /// In a batch it prints nothing, and leaves the processor to other models while it waits.
    JobRenderer(const Device& device, const Request& request, bool is_batch);

    /// One for another thread, with the same pipelines.
    JobRenderer sibling() const;

    /// The one that drew the latest picture.
    Raster raster() const { return renderer_.stats().raster; }

    /// As RenderJob's calls of these names.
    void meter(RenderJob& job, uint32_t views, const std::function<Camera(uint32_t view)>& seek);
    RenderResult render(const RenderJob& job, const Camera& camera);
    void render_views(const RenderJob& job, RenderJob::ViewList views,
                      const std::function<void(size_t view, RenderResult)>& take);
    std::vector<LabelledView> label_views(const RenderJob& job, const RenderJob::ViewList& views);

private:
    JobRenderer(Device device, Renderer renderer, bool is_batch)
        : device_(std::move(device)), renderer_(std::move(renderer)), is_batch_(is_batch) {}

    void wait(const RenderJob& job, Renderer& renderer) const;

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
