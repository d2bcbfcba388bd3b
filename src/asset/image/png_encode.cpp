#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <limits>
#include <memory>
#include <span>

#include "asset/image/png.h"
#include "base/parallel.h"

namespace bindery::asset::png {
namespace {

constexpr size_t pixel_bytes = 4;
constexpr int usual_level = 6;
constexpr int fast_level = 1;

/// Writes what the filter fails to predict.
template <Filter Kind>
void filter_row(const uint8_t* __restrict row, const uint8_t* __restrict above, uint8_t* __restrict out, size_t size) {
    for (size_t i = 0; i < pixel_bytes; ++i) {
        out[i] = row[i] - predict<Kind>(0, above[i], 0);
    }
    for (size_t i = pixel_bytes; i < size; ++i) {
        out[i] = row[i] - predict<Kind>(row[i - pixel_bytes], above[i], above[i - pixel_bytes]);
    }
}

/// Roughly the bits that deflate will spend. The specification's sum of magnitudes (12.7) makes files 1% larger: it
/// does not know that a repeated pixel is free, nor that a large value costs little more than a middling one.
uint32_t estimate_cost(std::span<const uint8_t> row) {
    uint32_t cost = 0;
    for (size_t i = pixel_bytes; i < row.size(); ++i) {
        const uint8_t magnitude = std::min<uint8_t>(row[i], -row[i]);
        const uint8_t bits = row[i] == row[i - pixel_bytes] ? 0 : 2 + std::min<uint8_t>(magnitude, 8);
        cost += bits;
    }
    return cost;
}

/// Writes the type of the cheapest filter, and the row under it.
void filter_best(const uint8_t* row, const uint8_t* above, std::span<uint8_t> trial, uint8_t* out) {
    constexpr std::array filters{
        std::pair{Filter::None, &filter_row<Filter::None>}, std::pair{Filter::Up, &filter_row<Filter::Up>},
        std::pair{Filter::Sub, &filter_row<Filter::Sub>}, std::pair{Filter::Average, &filter_row<Filter::Average>},
        std::pair{Filter::Paeth, &filter_row<Filter::Paeth>}};
    uint64_t least = std::numeric_limits<uint64_t>::max();
    for (const auto& [type, apply] : filters) {
        apply(row, above, trial.data(), trial.size());
        const uint32_t cost = estimate_cost(trial);
        if (cost < least) {
            least = cost;
            out[0] = static_cast<uint8_t>(type);
            std::ranges::copy(trial, out + 1);
        }
        if (least == 0) {
            break;
        }
    }
}

std::vector<uint8_t> filter_rows(const Image& image) {
    const size_t row_bytes = image.width * pixel_bytes;
    const std::vector<uint8_t> zeros(row_bytes);
    std::vector<uint8_t> rows((row_bytes + 1) * image.height);
    parallel_for(image.height, 128, [&](size_t begin, size_t end) {
        std::vector<uint8_t> trial(row_bytes);
        for (size_t y = begin; y < end; ++y) {
            const uint8_t* row = &image.pixels[y * row_bytes];
            filter_best(row, y == 0 ? zeros.data() : row - row_bytes, trial, &rows[y * (row_bytes + 1)]);
        }
    });
    return rows;
}

void append_u32(std::vector<uint8_t>& bytes, uint32_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) {
        bytes.push_back(value >> shift);
    }
}

void append_chunk(std::vector<uint8_t>& file, std::string_view type, std::span<const uint8_t> data) {
    append_u32(file, data.size());
    const size_t start = file.size();
    file.insert(file.end(), type.begin(), type.end());
    file.insert(file.end(), data.begin(), data.end());
    append_u32(file, libdeflate_crc32(0, &file[start], file.size() - start));
}

void append_image_data(std::vector<uint8_t>& file, std::span<const uint8_t> rows, int level) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> deflater(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!deflater) {
        throw std::bad_alloc();
    }
    const size_t room = libdeflate_zlib_compress_bound(deflater.get(), rows.size());
    const auto deflated = std::make_unique_for_overwrite<uint8_t[]>(room);
    const size_t size = libdeflate_zlib_compress(deflater.get(), rows.data(), rows.size(), deflated.get(), room);
    constexpr size_t longest_chunk = std::numeric_limits<int32_t>::max();
    for (size_t at = 0; at < size; at += longest_chunk) {
        append_chunk(file, "IDAT", {&deflated[at], std::min(longest_chunk, size - at)});
    }
}

}  // namespace

std::vector<uint8_t> encode(const Image& image, bool fast) {
    std::vector<uint8_t> header;
    append_u32(header, image.width);
    append_u32(header, image.height);
    header.push_back(8);  // bits a sample
    header.push_back(static_cast<uint8_t>(ColorType::Rgba));
    header.resize(13);  // the only compression and filter methods, and no interlacing

    std::vector<uint8_t> file(signature.begin(), signature.end());
    append_chunk(file, "IHDR", header);
    append_image_data(file, filter_rows(image), fast ? fast_level : usual_level);
    append_chunk(file, "IEND", {});
    return file;
}

}  // namespace bindery::asset::png
