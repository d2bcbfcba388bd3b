#pragma once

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

    /// `idle` is called again and again while the GPU works.
    Viewport(Device device, const RendererOptions& options, std::function<void()> idle);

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
    std::deque<Frame> frames_;
    uint64_t frame_count_ = 0;
};

}  // namespace bindery::app
