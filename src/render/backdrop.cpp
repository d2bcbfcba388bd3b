#include "render/backdrop.h"

#include <bit>

namespace bindery::render {
namespace {

// Bounds its memory. A larger picture sees a slightly softer scene through its glass.
constexpr uint32_t max_backdrop_side = 4096;

uint32_t levels_of(Size size) {
    return std::bit_width(std::max(size.width, size.height));
}

}  // namespace

Backdrop::Backdrop(Context& context)
    : context_(context),
      layout_(context.device.layout(
          "blur backdrop", {gpu::entry::texture(gpu::stage::compute), kernel::sampler, kernel::paints(hdr_format)})) {}

gpu::Texture Backdrop::create(Size size) const {
    return context_.device.create_texture({.label = "backdrop",
                                           .width = size.width,
                                           .height = size.height,
                                           .levels = levels_of(size),
                                           .format = hdr_format,
                                           .usage = painted_usage});
}

void Backdrop::prepare() {
    blur_ = context_.programs.request({"picture/blur_backdrop.wgsl"}, {.entry = "blurBackdrop", .groups = {layout_}});
}

Size Backdrop::fit(Size picture) {
    const uint32_t reduction = divide_up(std::max(picture.width, picture.height), max_backdrop_side);
    const Size size{divide_up(picture.width, reduction), divide_up(picture.height, reduction)};
    if (size != size_) {
        const gpu::Texture texture = create(size);
        view_ = context_.device.create_view(texture);
        levels_.clear();
        for (uint32_t level = 0; level < levels_of(size); ++level) {
            levels_.push_back(context_.device.create_view(texture, {.first_level = level, .levels = 1}));
        }
        size_ = size;
    }
    return size;
}

void Backdrop::blur(Recorder& recorder) const {
    const gpu::Device& device = context_.device;
    gpu::ComputePass& pass = recorder.compute("backdrop");
    pass.set_pipeline(*blur_);
    for (uint32_t level = 1; level < levels_.size(); ++level) {
        pass.set_group(0, device.group(layout_, {levels_[level - 1], device.sampler(clamped_linear), levels_[level]}));
        pass.dispatch(divide_up(size_.width, 8U << level), divide_up(size_.height, 8U << level));
    }
}

}  // namespace bindery::render
