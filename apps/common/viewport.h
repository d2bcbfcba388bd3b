#pragma once

#include <deque>
#include <functional>

#include "common/dynamic_resolution.h"
#include "common/notices.h"
#include "common/stopwatch.h"
#include "common/view.h"

namespace bindery::app {

/// Keeps a finished picture of a View in a texture, and draws it again only when the view changes.
///
/// On a slow device, a view that keeps moving may be drawn smaller, and then in full once it rests.
///
/// A view that asks for path tracing is rasterised first. Once it has stood still, `refine` traces it with twice as
/// many samples each time, up to the number that it asks for.
class Viewport {
public:
    struct Frame {
        FrameStats stats;
        double cpu_milliseconds = 0.0;
        double wall_milliseconds = 0.0;
    };

    /// `Smooth` allows a smaller picture while the view moves.
    enum class Quality { Full, Smooth };

    static constexpr size_t frames_kept = 120;

    /// `idle` is called again and again while `draw` or `pick` waits for the GPU.
    Viewport(Device device, const RendererOptions& options, std::function<void()> idle = {});

    const Device& device() const { return device_; }
    /// Straight alpha, with sRGB values. Null until a view has been drawn. It is to be stretched over the view.
    WGPUTextureView picture() const { return picture_; }
    Size picture_size() const { return size_; }
    /// The latest, oldest first.
    const std::deque<Frame>& frames() const { return frames_; }
    /// That of the latest frame.
    float exposure() const { return frames_.empty() ? 1.0F : frames_.back().stats.exposure; }
    /// That of the latest frame with depth of field.
    float focus() const { return focus_; }
    uint64_t frame_count() const { return frame_count_; }

    /// Whether the picture is of this view, however far it has been refined.
    bool shows(const View& view, Quality quality = Quality::Full) const;
    /// Returns when the rasterised picture is finished. A scene's first is uploaded on another thread, while `idle`
    /// runs.
    void draw(const View& view, Quality quality = Quality::Full);
    void invalidate() { shown_.reset(); }
    /// Of the view that is shown in full.
    Pick pick(glm::uvec2 pixel);
    /// The picture as far as it has been refined. One of another size than that shown is drawn with all of its samples.
    Image capture(const View& view);
    /// Call it when a frame is finished. It brings `warnings` up to date, and tells the user of those that are new.
    void report_warnings(Notices& notices);
    /// Of the models that are shown, and of the latest frame.
    const std::vector<Warning>& warnings() const { return warnings_; }

    /// Non-blocking forms of `draw` and `pick`. The scene must not be edited between a start and its result.
    void start(const View& view, Quality quality = Quality::Full, bool read_back = false);
    bool finished();
    Image take_image() { return renderer_.take_image(); }
    void start_pick(glm::uvec2 pixel) { renderer_.pick(pixel.x, pixel.y); }
    std::optional<Pick> take_pick() { return renderer_.take_pick(*shown_->scene); }

    /// The seconds until `refine` has work, or a small picture is due in full: 0 while it traces, and `never` if it has
    /// none in sight.
    double until_refinement(const View& view) const;
    /// Takes the trace a slice further, and never waits. Returns whether there is a new picture. The scene may be
    /// edited, and another view drawn, between any two calls.
    bool refine(const View& view);
    /// Call it before a pick, which would wait for the trace. If one is under way, the view must be drawn again.
    void interrupt();
    /// For each pixel, so far. The picture may not show them all yet.
    uint32_t samples_traced() const;
    /// The picture, if it is a traced one of this view; else null.
    const Image* traced_picture(const View& view) const { return shows(view) && samples_ > 0 ? &traced_ : nullptr; }

    const RendererOptions& options() const { return renderer_.options(); }
    /// Throws, and changes nothing, if the device cannot run them.
    void set_options(const RendererOptions& options);
    /// Goes back to the options that last drew a picture. Returns whether they were any others.
    bool restore_options();
    void time_passes(bool on);
    /// Gives back the scene's memory on the GPU. The next picture uploads it again.
    void release() { replace_renderer(RendererOptions(options())); }

private:
    bool is_moving(const View& view) const;
    void submit(const View& view, Size size, bool read_back);
    void record_frame();
    void replace_renderer(const RendererOptions& options);

    Device device_;
    Renderer renderer_;
    std::function<void()> idle_;
    std::optional<RendererOptions> last_good_options_;
    bool timed_ = false;
    gpu::TextureView picture_;
    Size size_;
    bool is_reduced_ = false;
    bool follows_frame_ = false;  ///< The latest frame is not the first of its scene.
    std::optional<View> shown_;   ///< Without its samples.
    View started_;
    DynamicResolution resolution_;
    Stopwatch since_start_;
    double cpu_milliseconds_ = 0.0;
    std::deque<Frame> frames_;
    uint64_t frame_count_ = 0;
    std::vector<Warning> warnings_;

    Stopwatch since_rasterised_;
    uint32_t samples_ = 0;       ///< Of the picture.
    uint32_t next_samples_ = 0;  ///< Of the traced frame that is under way, if one is.
    float focus_ = 1.0F;
    Image traced_;
};

}  // namespace bindery::app
