#include "common/viewport.h"

#include "common/background.h"
#include "common/stage.h"
#include "common/text.h"

namespace bindery::app {
namespace {

/// How long a view stands still before it is drawn in full, and then before it is traced, in seconds.
constexpr double rest_seconds = 0.25;

View with_samples(View view, uint32_t samples) {
    view.look.trace.samples = samples;
    return view;
}

}  // namespace

Viewport::Viewport(Device device, const RendererOptions& options, std::function<void()> idle)
    : device_(std::move(device)), renderer_(device_, options), idle_(std::move(idle)) {}

bool Viewport::shows(const View& view, Quality quality) const {
    const bool will_do = !is_reduced_ || (quality == Quality::Smooth && since_rasterised_.seconds() < rest_seconds);
    return will_do && shown_ == with_samples(view, 0) && samples_ <= view.look.trace.samples;
}

void Viewport::draw(const View& view, Quality quality) {
    if (view.scene == started_.scene && !frames_.empty()) {
        start(view, quality);
    } else {
        std::future<void> loading = in_background([&] { start(view, quality); });
        while (!has_finished(loading)) {
            idle_();
        }
        loading.get();
    }
    while (!finished()) {
        idle_();
    }
}

// The time of a scene's first frame says nothing of the later ones.
bool Viewport::is_moving(const View& view) const {
    return follows_frame_ && view.scene == started_.scene && view.projection.size == started_.projection.size &&
           !(with_samples(view, 0) == started_) && since_rasterised_.seconds() < rest_seconds;
}

void Viewport::start(const View& view, Quality quality, bool read_back) {
    const Size full = view.projection.size;
    const Size size = quality == Quality::Smooth && is_moving(view) ? resolution_.reduced(full) : full;
    follows_frame_ = view.scene == started_.scene && !frames_.empty();
    is_reduced_ = size != full;
    shown_.reset();
    samples_ = next_samples_ = 0;
    traced_ = {};
    started_ = with_samples(view, 0);
    submit(started_, size, read_back);
}

void Viewport::submit(const View& view, Size size, bool read_back) {
    constexpr WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;
    if (size != size_) {
        picture_ = device_.create_view(
            device_.create_texture({.label = "viewport",
                                    .width = size.width,
                                    .height = size.height,
                                    .format = format,
                                    .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding}));
        size_ = size;
    }
    since_start_ = {};
    renderer_.draw(*view.scene, view.projection.camera, size, view.look, {picture_, format, read_back});
    cpu_milliseconds_ = since_start_.ms();
}

bool Viewport::finished() {
    if (!renderer_.poll()) {
        return false;
    }
    record_frame();
    const double milliseconds = frames_.back().wall_milliseconds;
    is_reduced_ ? resolution_.note_reduced(milliseconds) : resolution_.note_full(milliseconds);
    since_rasterised_ = {};
    shown_ = started_;
    last_good_options_.reset();
    return true;
}

void Viewport::record_frame() {
    frames_.push_back({renderer_.stats(), cpu_milliseconds_, since_start_.ms()});
    if (frames_.size() > frames_kept) {
        frames_.pop_front();
    }
    ++frame_count_;
}

void Viewport::report_warnings(Notices& notices) {
    std::vector<Warning> current = load_warnings(*started_.scene);
    std::ranges::copy(started_.warnings, std::back_inserter(current));
    std::ranges::copy(renderer_.stats().warnings, std::back_inserter(current));
    if (current == warnings_) {
        return;
    }
    constexpr size_t max_shown = 2;
    size_t fresh = 0;
    for (Warning warning : current) {
        if (std::ranges::find(warnings_, warning) == warnings_.end() && ++fresh <= max_shown) {
            warning.file = std::filesystem::path(warning.file).filename().string();
            notices.warning(warning.text());
        }
    }
    if (fresh > max_shown) {
        notices.warning(counted(fresh - max_shown, "more warning") + "; `bindery info` lists them");
    }
    warnings_ = std::move(current);
}

double Viewport::until_refinement(const View& view) const {
    const bool is_due_in_full = is_reduced_ && shown_.has_value();
    if (!is_due_in_full && (samples_ >= view.look.trace.samples || !shows(view))) {
        return never;
    }
    return std::max(rest_seconds - since_rasterised_.seconds(), 0.0);
}

// The sample count doubles, so each picture is visibly better than the last. That also bounds the repeated work when
// a picture is so large that the renderer cannot keep its accumulation buffer.
bool Viewport::refine(const View& view) {
    if (is_reduced_ || until_refinement(view) > 0) {
        return false;
    }
    // If the renderer throws, nothing counts as shown.
    std::optional<View> shown = std::exchange(shown_, {});
    if (const uint32_t target = view.look.trace.samples; next_samples_ == 0 || next_samples_ > target) {
        next_samples_ = std::clamp(2 * samples_, 1U, target);
        submit(with_samples(view, next_samples_), view.projection.size, true);
    }
    const bool is_finished = renderer_.poll();
    if (is_finished) {
        record_frame();
        focus_ = renderer_.stats().focus > 0 ? renderer_.stats().focus : focus_;
        traced_ = renderer_.take_image();
        samples_ = std::exchange(next_samples_, 0);
    }
    shown_ = std::move(shown);
    return is_finished;
}

void Viewport::interrupt() {
    if (next_samples_ > 0) {
        invalidate();
    }
}

uint32_t Viewport::samples_traced() const {
    const double more = next_samples_ > 0 ? renderer_.stats().progress * (next_samples_ - samples_) : 0.0;
    // The last sample counts only when the picture shows it.
    return next_samples_ > 0 ? std::min(samples_ + static_cast<uint32_t>(more), next_samples_ - 1) : samples_;
}

Pick Viewport::pick(glm::uvec2 pixel) {
    start_pick(pixel);
    for (;; idle_()) {
        if (const std::optional<Pick> answer = take_pick()) {
            return *answer;
        }
    }
}

Image Viewport::capture(const View& view) {
    if (const Image* traced = traced_picture(view)) {
        return *traced;
    }
    const Look look = view.projection.size == started_.projection.size ? with_samples(view, 0).look : view.look;
    invalidate();
    return renderer_.render(*view.scene, view.projection.camera, view.projection.size, look);
}

void Viewport::set_options(const RendererOptions& options) {
    const RendererOptions last_good = last_good_options_.value_or(renderer_.options());
    replace_renderer(options);
    last_good_options_ = last_good;
}

bool Viewport::restore_options() {
    const std::optional<RendererOptions> last_good = std::exchange(last_good_options_, {});
    if (last_good) {
        replace_renderer(*last_good);
    }
    return last_good.has_value();
}

void Viewport::time_passes(bool on) {
    if (std::exchange(timed_, on) != on) {
        renderer_.time_passes(on);
        invalidate();
    }
}

void Viewport::replace_renderer(const RendererOptions& options) {
    renderer_ = Renderer(device_, options);
    renderer_.time_passes(timed_);
    frames_.clear();
    invalidate();
}

}  // namespace bindery::app
