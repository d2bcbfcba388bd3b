#pragma once

#include <chrono>
#include <deque>
#include <functional>

#include "common/view.h"

namespace bindery::app {

/// Keeps a finished picture of a View in a texture, and draws it again only when the view changes.
class Viewport {
public:
    struct Frame {
        FrameStats stats;
        double cpu_milliseconds = 0.0;
        double wall_milliseconds = 0.0;
    };

    static constexpr size_t frames_kept = 120;

    /// `idle` is called again and again while `draw` or `pick` waits for the GPU.
    Viewport(Device device, const RendererOptions& options, std::function<void()> idle = {});

    const Device& device() const { return device_; }
    /// Straight alpha, with sRGB values. Null until a view has been drawn.
    WGPUTextureView picture() const { return picture_; }
    /// The latest, oldest first.
    const std::deque<Frame>& frames() const { return frames_; }
    uint64_t frame_count() const { return frame_count_; }

    bool shows(const View& view) const { return shown_ == view; }
    /// Returns when the picture is finished.
    void draw(const View& view);
    void forget() { shown_.reset(); }
    /// Of the view that is shown.
    Pick pick(glm::uvec2 pixel);
    Image capture(const View& view);

    /// The same for a host that cannot wait. It leaves the scene alone from a start until its answer.
    void start(const View& view, bool read_back = false);
    bool finished();
    Image take_image() { return renderer_.take_image(); }
    void start_pick(glm::uvec2 pixel) { renderer_.pick(pixel.x, pixel.y); }
    std::optional<Pick> take_pick() { return renderer_.take_pick(*shown_->scene); }

    const RendererOptions& options() const { return renderer_.options(); }
    /// Throws, and changes nothing, if the device cannot run them.
    void set_options(const RendererOptions& options);
    /// Goes back to the options that last drew a picture. Returns whether they were any others.
    bool restore_options();
    void time_passes(bool on);

private:
    void replace_renderer(const RendererOptions& options);

    Device device_;
    Renderer renderer_;
    std::function<void()> idle_;
    std::optional<RendererOptions> proven_;
    bool timed_ = false;
    gpu::TextureView picture_;
    Size size_;
    std::optional<View> shown_;
    View started_;
    std::chrono::steady_clock::time_point started_at_;
    double cpu_milliseconds_ = 0.0;
    std::deque<Frame> frames_;
    uint64_t frame_count_ = 0;
};

}  // namespace bindery::app
