#include "render/view/picture.h"

#include "base/text.h"

namespace bindery::render {
namespace {

bool encodes_srgb(WGPUTextureFormat format) {
    switch (format) {
        case WGPUTextureFormat_RGBA8UnormSrgb:
        case WGPUTextureFormat_BGRA8UnormSrgb:
            return true;
        case WGPUTextureFormat_RGBA8Unorm:
        case WGPUTextureFormat_BGRA8Unorm:
            return false;
        default:
            fail(ErrorCode::InvalidArgument, "the output has texture format {}; expected RGBA8 or BGRA8, sRGB or not",
                 int{format});
    }
}

}  // namespace

Picture::Picture(Context& context, const FrameGroup& frame_group)
    : context_(context),
      frame_group_(frame_group),
      layout_(context.device.layout("present", {gpu::entry::texture(gpu::stage::fragment)})) {
    begin({.size = {1, 1}});
}

void Picture::prepare(const Output& output) {
    if (output.view != nullptr && (output_.view == nullptr || output.format != output_.format)) {
        present_ = context_.programs.request(
            {"picture/present.wgsl"},
            gpu::RenderPipelineDesc{.vertex = "coverTarget",
                                    .fragment = "copyPixel",
                                    .groups = {frame_group_.view_layout(), nullptr, layout_},
                                    .constants = {{"TARGET_ENCODES", encodes_srgb(output.format)}},
                                    .color = {.format = output.format}});
    }
    output_ = output;
}

void Picture::fit(Target& target, const glm::ivec2& size) const {
    if (glm::any(glm::greaterThan(size, target.extent))) {
        target.texture = context_.device.create_texture({.label = "picture",
                                                         .width = static_cast<uint32_t>(size.x),
                                                         .height = static_cast<uint32_t>(size.y),
                                                         .format = target.format,
                                                         .usage = storage_texture_usage | WGPUTextureUsage_CopySrc});
        target.view = context_.device.create_view(target.texture);
        target.extent = size;
    }
}

// Both targets are always bound.
void Picture::begin(const Tile& tile) {
    fit(pixels_, output_.linear ? glm::ivec2(1) : tile.stacked_size());
    fit(radiance_, output_.linear ? tile.stacked_size() : glm::ivec2(1));
}

void Picture::present(Recorder& recorder, const TileView& view) const {
    const Tile& tile = view.tile;
    const WGPULoadOp load = tile.origin == glm::ivec2(0) ? WGPULoadOp_Clear : WGPULoadOp_Load;
    gpu::RenderPass pass =
        recorder.encoder().render_pass({.label = "present", .color = {.view = output_.view, .load = load}});
    pass.set_pipeline(*present_);
    pass.set_scissor(tile.origin.x, tile.origin.y, tile.size.x, tile.size.y);
    frame_group_.bind_view(pass, view, frame_group_.push({}));
    pass.set_group(2, context_.device.group(layout_, {pixels_.view}));
    pass.draw(3);
}

void Picture::deliver(Recorder& recorder, const FrameState& frame, const TileView& view) {
    if (output_.view != nullptr) {
        present(recorder, view);
    }
    if (output_.read_back || output_.linear) {
        const glm::uvec2 size(view.tile.stacked_size());
        const Target& source = output_.linear ? radiance_ : pixels_;
        recorder.encoder().read(
            {.texture = source.texture, .width = size.x, .height = size.y},
            frame.reads->add(output_.linear ? Plane::Radiance : Plane::Color, view.tile, frame.first_view));
    }
}

}  // namespace bindery::render
