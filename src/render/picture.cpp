#include "render/picture.h"

#include <algorithm>
#include <cstring>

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
      layout_(context.device.layout("present", {gpu::entry::texture(gpu::stage::fragment)})) {}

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

void Picture::begin(Size size, const Tile& tile) {
    size_ = size;
    tiles_read_ = 0;
    if (glm::any(glm::greaterThan(tile.size, extent_))) {
        texture_ = context_.device.create_texture({.label = "picture",
                                                   .width = static_cast<uint32_t>(tile.size.x),
                                                   .height = static_cast<uint32_t>(tile.size.y),
                                                   .usage = painted_usage | WGPUTextureUsage_CopySrc});
        view_ = context_.device.create_view(texture_);
        extent_ = tile.size;
    }
}

void Picture::present(Recorder& recorder, const TileView& view) const {
    const Tile& tile = view.tile;
    const WGPULoadOp load = tile.origin == glm::ivec2(0) ? WGPULoadOp_Clear : WGPULoadOp_Load;
    gpu::RenderPass pass =
        recorder.encoder().render_pass({.label = "present", .color = {.view = output_.view, .load = load}});
    pass.set_pipeline(*present_);
    pass.set_scissor(tile.origin.x, tile.origin.y, tile.size.x, tile.size.y);
    frame_group_.bind_view(pass, view, frame_group_.push({}));
    pass.set_group(2, context_.device.group(layout_, {view_}));
    pass.draw(3);
}

void Picture::deliver(Recorder& recorder, const TileView& view) {
    if (output_.view != nullptr) {
        present(recorder, view);
    }
    if (output_.read_back) {
        if (tiles_read_ == reads_.size()) {
            reads_.push_back({view.tile, gpu::Readback(context_.device)});
        }
        ReadTile& read = reads_[tiles_read_++];
        read.tile = view.tile;
        const glm::uvec2 size(view.tile.size);
        recorder.encoder().read({.texture = texture_, .width = size.x, .height = size.y}, read.pixels);
    }
}

bool Picture::is_pending() const {
    return std::ranges::any_of(std::span(reads_).first(tiles_read_),
                               [](const ReadTile& read) { return !read.pixels.ready(); });
}

Image Picture::take_image() {
    if (tiles_read_ == 0) {
        fail(ErrorCode::InvalidArgument, "there is no picture to take: draw a frame with Output::read_back first");
    }
    Image image{size_.width, size_.height, std::vector<uint8_t>(size_t{size_.width} * size_.height * 4)};
    for (const auto& [tile, pixels] : std::span(reads_).first(std::exchange(tiles_read_, 0))) {
        const std::span<const std::byte> bytes = pixels.bytes();
        for (size_t row = 0; row < static_cast<size_t>(tile.size.y); ++row) {
            std::memcpy(&image.pixels[((tile.origin.y + row) * size_.width + tile.origin.x) * 4],
                        &bytes[row * pixels.row_pitch()], static_cast<size_t>(tile.size.x) * 4);
        }
    }
    return image;
}

}  // namespace bindery::render
