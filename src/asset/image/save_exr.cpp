#include <bindery/image.h>
#include <openexr.h>

#include <algorithm>
#include <cstring>

#include "asset/image/image_limits.h"
#include "asset/image/save.h"
#include "base/bytes.h"
#include "base/owned.h"
#include "base/text.h"

namespace bindery {
namespace {

/// Interleaved samples of four bytes.
struct ExrPixels {
    uint32_t width;
    uint32_t height;
    std::span<const std::byte> bytes;
    std::string_view channels;  ///< A letter each.
    exr_pixel_type_t given;
    exr_pixel_type_t stored;
    std::string_view copies;  ///< Further channels, which repeat the first.
};

constexpr int sample_bytes = 4;

void check_written(exr_result_t result) {
    if (result != EXR_ERR_SUCCESS) {
        fail(ErrorCode::Io, "cannot make the OpenEXR image: {}", exr_get_default_error_message(result));
    }
}

int64_t write_at(exr_const_context_t /*context*/, void* user_data, const void* buffer, uint64_t size, uint64_t offset,
                 exr_stream_error_func_ptr_t /*report*/) {
    auto& file = *static_cast<std::vector<std::byte>*>(user_data);
    try {
        file.resize(std::max<size_t>(file.size(), offset + size));
    } catch (const std::bad_alloc&) {
        return -1;
    }
    std::memcpy(file.data() + offset, buffer, size);
    return static_cast<int64_t>(size);
}

void write_header(exr_context_t context, const ExrPixels& pixels) {
    int part = 0;
    check_written(exr_add_part(context, nullptr, EXR_STORAGE_SCANLINE, &part));
    check_written(exr_initialize_required_attr_simple(context, part, static_cast<int32_t>(pixels.width),
                                                      static_cast<int32_t>(pixels.height), EXR_COMPRESSION_ZIP));
    const std::string letters = std::string(pixels.channels) + std::string(pixels.copies);
    for (const char letter : letters) {
        check_written(exr_add_channel(context, part, std::string(1, letter).c_str(), pixels.stored,
                                      EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1));
    }
    check_written(exr_write_header(context));
}

void write_chunk(exr_context_t context, const ExrPixels& pixels, uint32_t first_row) {
    exr_chunk_info_t chunk{};
    check_written(exr_write_scanline_chunk_info(context, 0, static_cast<int>(first_row), &chunk));
    exr_encode_pipeline_t pipeline{};
    const auto destroy = [context](exr_encode_pipeline_t* used) { exr_encoding_destroy(context, used); };
    const std::unique_ptr<exr_encode_pipeline_t, decltype(destroy)> owner(&pipeline, destroy);
    check_written(exr_encoding_initialize(context, 0, &chunk, &pipeline));
    const size_t pixel_bytes = sample_bytes * pixels.channels.size();
    const size_t row_bytes = pixel_bytes * pixels.width;
    for (exr_coding_channel_info_t& channel : std::span(pipeline.channels, pipeline.channel_count)) {
        const size_t sample = pixels.channels.find(channel.channel_name[0]);
        const size_t start = first_row * row_bytes + (sample == std::string_view::npos ? 0 : sample_bytes * sample);
        channel.encode_from_ptr = reinterpret_cast<const uint8_t*>(&pixels.bytes[start]);
        channel.user_data_type = pixels.given;
        channel.user_bytes_per_element = sample_bytes;
        channel.user_pixel_stride = static_cast<int32_t>(pixel_bytes);
        channel.user_line_stride = static_cast<int32_t>(row_bytes);
    }
    check_written(exr_encoding_choose_default_routines(context, 0, &pipeline));
    check_written(exr_encoding_run(context, 0, &pipeline));
}

void write_exr(const std::filesystem::path& path, const ExrPixels& pixels) {
    asset::checked_extension(path, {".exr"});
    const size_t samples = pixels.bytes.size() / sample_bytes;
    if (samples == 0 || std::max(pixels.width, pixels.height) > asset::max_image_side ||
        samples != uint64_t{pixels.width} * pixels.height * pixels.channels.size()) {
        fail(ErrorCode::InvalidArgument,
             "found {} numbers for an image of {}x{} pixels, expected {} a pixel and 1 to {} pixels a side", samples,
             pixels.width, pixels.height, pixels.channels.size(), asset::max_image_side);
    }
    std::vector<std::byte> file;
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.user_data = &file;
    settings.write_fn = write_at;
    settings.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};
    exr_context_t context = nullptr;
    const Owned<exr_context_t, exr_finish> owner(&context);
    check_written(exr_start_write(&context, "memory", EXR_WRITE_FILE_DIRECTLY, &settings));
    write_header(context, pixels);
    int32_t rows = 0;
    check_written(exr_get_scanlines_per_chunk(context, 0, &rows));
    for (uint32_t row = 0; row < pixels.height; row += rows) {
        write_chunk(context, pixels, row);
    }
    check_written(exr_finish(&context));
    write_file_atomically(path, file);
}

}  // namespace

void save_exr(const std::filesystem::path& path, uint32_t width, uint32_t height, std::span<const float> pixels,
              ExrLayout layout) {
    const bool is_radiance = layout == ExrLayout::Radiance;
    const std::string_view channels = is_radiance                   ? "RGBA"
                                      : layout == ExrLayout::Vector ? "RGB"
                                      : layout == ExrLayout::Flow   ? "RG"
                                                                    : "Z";
    write_exr(path, {width, height, std::as_bytes(pixels), channels, EXR_PIXEL_FLOAT,
                     is_radiance ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT, layout == ExrLayout::Depth ? "Y" : ""});
}

void save_exr(const std::filesystem::path& path, uint32_t width, uint32_t height, std::span<const uint32_t> pixels) {
    write_exr(path, {width, height, std::as_bytes(pixels), "Y", EXR_PIXEL_UINT, EXR_PIXEL_UINT});
}

}  // namespace bindery
