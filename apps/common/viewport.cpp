#include "common/viewport.h"

namespace bindery::app {
namespace {

double milliseconds_since(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

Viewport::Viewport(Device device, const RendererOptions& options, std::function<void()> idle)
    : device_(std::move(device)), renderer_(device_, options), idle_(std::move(idle)) {}

void Viewport::draw(const View& view) {
    start(view);
    while (!finished()) {
        idle_();
    }
}

void Viewport::start(const View& view, bool read_back) {
    constexpr WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;
    const Size size = view.sight.size;
    shown_.reset();
    if (size != size_) {
        picture_ = device_.create_view(
            device_.create_texture({.label = "viewport",
                                    .width = size.width,
                                    .height = size.height,
                                    .format = format,
                                    .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding}));
        size_ = size;
    }
    started_ = view;
    started_at_ = std::chrono::steady_clock::now();
    renderer_.draw(*view.scene, view.sight.camera, size, view.look, {picture_, format, read_back});
    cpu_milliseconds_ = milliseconds_since(started_at_);
}

bool Viewport::finished() {
    if (!renderer_.poll()) {
        return false;
    }
    frames_.push_back({renderer_.stats(), cpu_milliseconds_, milliseconds_since(started_at_)});
    if (frames_.size() > frames_kept) {
        frames_.pop_front();
    }
    ++frame_count_;
    shown_ = started_;
    proven_.reset();
    return true;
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
    forget();
    return renderer_.render(*view.scene, view.sight.camera, view.sight.size, view.look);
}

void Viewport::set_options(const RendererOptions& options) {
    const RendererOptions proven = proven_.value_or(renderer_.options());
    replace_renderer(options);
    proven_ = proven;
}

bool Viewport::restore_options() {
    const std::optional<RendererOptions> proven = std::exchange(proven_, {});
    if (proven) {
        replace_renderer(*proven);
    }
    return proven.has_value();
}

void Viewport::time_passes(bool on) {
    if (std::exchange(timed_, on) != on) {
        renderer_.time_passes(on);
        forget();
    }
}

void Viewport::replace_renderer(const RendererOptions& options) {
    renderer_ = Renderer(device_, options);
    renderer_.time_passes(timed_);
    frames_.clear();
    forget();
}

}  // namespace bindery::app
