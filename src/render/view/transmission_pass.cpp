#include "render/view/transmission_pass.h"

#include <bit>

namespace bindery::render {
namespace {

// Bounds its memory. A larger picture sees a slightly softer scene through its glass.
constexpr uint32_t max_transmission_side = 4096;

Size reduced(Size picture) {
    const uint32_t reduction = divide_up(std::max(picture.width, picture.height), max_transmission_side);
    return {divide_up(picture.width, reduction), divide_up(picture.height, reduction)};
}

bool shows_glass(const FrameState& frame) {
    return frame.draws_color() && !frame.is_traced() && frame.scene->profile().has(wgsl::trait_transmissive);
}

constexpr WGPUTextureViewDimension layered = WGPUTextureViewDimension_2DArray;

gpu::ViewDesc whole_view(const Context& context) {
    return {.dimension = context.is_multiview ? layered : WGPUTextureViewDimension_2D};
}

}  // namespace

TransmissionPass::TransmissionPass(Context& context, ViewPass& view_pass)
    : context_(context),
      view_pass_(view_pass),
      layout_(
          context.device.layout("blur transmission", {gpu::entry::texture(gpu::stage::compute, {.dimension = layered}),
                                                      kernel::sampler, kernel::stores(hdr_format, layered)})),
      unstack_layout_(context.device.layout(
          "unstack", {gpu::entry::texture(gpu::stage::compute), kernel::stores(hdr_format, layered)})),
      none_(context.device.create_view(context.device.create_texture({.label = "no transmission"}),
                                       whole_view(context))) {}

void TransmissionPass::prepare(FrameState& frame) {
    if (!shows_glass(frame)) {
        return;
    }
    blur_ = context_.programs.request({"picture/blur_transmission.wgsl"},
                                      {.entry = "blurTransmission", .groups = {layout_}});
    if (context_.is_multiview) {
        unstack_ =
            context_.programs.request({"multiview/unstack.wgsl"}, {.entry = "unstack", .groups = {unstack_layout_}});
    }
    if (reduced(frame.camera.size) != frame.camera.size) {
        frame.warnings.push_back({"reduced-transmission",
                                  "what is seen through glass is drawn at under the picture's size, which is over 4096 "
                                  "pixels a side"});
    }
}

void TransmissionPass::resize(Size size, uint32_t layers) {
    const gpu::Device& device = context_.device;
    const uint32_t levels = std::bit_width(std::max(size.width, size.height));
    const gpu::Texture texture = device.create_texture({.label = "transmission",
                                                        .width = size.width,
                                                        .height = size.height,
                                                        .layers = layers,
                                                        .levels = levels,
                                                        .format = hdr_format,
                                                        .usage = storage_texture_usage});
    view_ = device.create_view(texture, whole_view(context_));
    stack_ = context_.is_multiview
                 ? create_storage_view(device, "transmission", {size.width, size.height * layers}, hdr_format)
                 : device.create_view(texture, {.levels = 1});
    levels_.clear();
    for (uint32_t level = 0; level < levels; ++level) {
        levels_.push_back(device.create_view(texture, {.dimension = layered, .first_level = level, .levels = 1}));
    }
    size_ = size;
    layers_ = layers;
}

void TransmissionPass::encode(Recorder& recorder, FrameState& frame) {
    frame.lighting.transmission = none_;
    if (!shows_glass(frame)) {
        return;
    }
    Viewpoint camera = frame.camera;
    camera.size = reduced(camera.size);
    const auto views = static_cast<uint32_t>(frame.batch.size());
    if (camera.size != size_ || views > layers_) {
        resize(camera.size, views);
    }
    view_pass_.draw_without_glass(recorder, frame, camera, stack_);
    if (context_.is_multiview) {
        unstack(recorder, views);
    }
    blur(recorder, views);
    frame.lighting.transmission = view_;
}

void TransmissionPass::unstack(Recorder& recorder, uint32_t views) const {
    gpu::ComputePass& pass = recorder.compute("transmission");
    pass.set_pipeline(*unstack_);
    pass.set_group(0, context_.device.group(unstack_layout_, {stack_, levels_.front()}));
    pass.dispatch(divide_up(size_.width, 8), divide_up(size_.height, 8), views);
}

void TransmissionPass::blur(Recorder& recorder, uint32_t views) const {
    const gpu::Device& device = context_.device;
    gpu::ComputePass& pass = recorder.compute("transmission");
    pass.set_pipeline(*blur_);
    for (uint32_t level = 1; level < levels_.size(); ++level) {
        pass.set_group(0, device.group(layout_, {levels_[level - 1], device.sampler(clamped_linear), levels_[level]}));
        pass.dispatch(divide_up(size_.width, 8U << level), divide_up(size_.height, 8U << level), views);
    }
}

}  // namespace bindery::render
