#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <limits>
#include <span>

#include "asset/image/png.h"
#include "asset/image/png_deflate.h"
#include "base/owned.h"
#include "base/parallel.h"

namespace bindery::asset::png {
namespace {

constexpr size_t pixel_bytes = 4;

/// Writes the filter's residuals.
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

/// Returns the cheapest filter, and writes its residuals to `out`. The pixels to the left of `row` must be zero.
Filter filter_best(const uint8_t* row, const uint8_t* above, std::span<uint8_t> trial, bool fast, uint8_t* out) {
    constexpr std::array filters{
        std::pair{Filter::None, &filter_row<Filter::None>}, std::pair{Filter::Up, &filter_row<Filter::Up>},
        std::pair{Filter::Sub, &filter_row<Filter::Sub>}, std::pair{Filter::Average, &filter_row<Filter::Average>},
        std::pair{Filter::Paeth, &filter_row<Filter::Paeth>}};
    Filter best = Filter::None;
    uint64_t least = std::numeric_limits<uint64_t>::max();
    for (const auto& [type, apply] : std::span(filters).last(fast ? 1 : filters.size())) {
        apply(row, above, trial.data(), trial.size());
        const uint32_t cost = estimate_cost(trial);
        if (cost < least) {
            least = cost;
            best = type;
            std::ranges::copy(trial, out);
        }
        if (least == 0) {
            break;
        }
    }
    return best;
}

std::vector<uint8_t> filter_rows(const Image& image, bool fast) {
    const size_t row_bytes = image.width * pixel_bytes;
    const std::vector<uint8_t> zeros(row_bytes);
    std::vector<uint8_t> rows((row_bytes + 1) * image.height);
    parallel_for(image.height, (size_t{2} << 20) / row_bytes + 1, [&](size_t begin, size_t end) {
        std::vector<uint8_t> trial(row_bytes);
        for (size_t y = begin; y < end; ++y) {
            const uint8_t* row = &image.pixels[y * row_bytes];
            const uint8_t* above = y == 0 ? zeros.data() : row - row_bytes;
            const auto [left, right] = span_of_pixels(row, image.width);
            if (left == right) {
                continue;
            }
            // Where this row and the one above are transparent, every filter leaves zeros.
            const auto [upper_left, upper_right] = span_of_pixels(above, image.width);
            const size_t first = pixel_bytes * std::min(left, upper_left);
            const size_t last = pixel_bytes * std::min(std::max(right, upper_right) + 1, image.width);
            uint8_t* out = &rows[y * (row_bytes + 1)];
            out[0] = static_cast<uint8_t>(
                filter_best(row + first, above + first, std::span(trial).first(last - first), fast, out + 1 + first));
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

void append_image_data(std::vector<uint8_t>& file, std::span<const uint8_t> stream) {
    constexpr size_t longest_chunk = std::numeric_limits<int32_t>::max();
    for (size_t at = 0; at < stream.size(); at += longest_chunk) {
        append_chunk(file, "IDAT", stream.subspan(at, std::min(longest_chunk, stream.size() - at)));
    }
}

std::vector<uint8_t> start_file(uint32_t width, uint32_t height, uint8_t sample_bits, ColorType type) {
    std::vector<uint8_t> header;
    append_u32(header, width);
    append_u32(header, height);
    header.push_back(sample_bits);
    header.push_back(static_cast<uint8_t>(type));
    header.resize(13);  // the only compression and filter methods, and no interlacing

    std::vector<uint8_t> file(signature.begin(), signature.end());
    append_chunk(file, "IHDR", header);
    return file;
}

/// `rows` are filtered already.
std::vector<uint8_t> file_of_rows(Size size, uint8_t bits, ColorType type, std::span<const uint8_t> rows) {
    const auto compressor = own<libdeflate_free_compressor>(libdeflate_alloc_compressor(4));
    std::vector<uint8_t> stream(libdeflate_zlib_compress_bound(compressor.get(), rows.size()));
    stream.resize(libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), stream.data(), stream.size()));
    std::vector<uint8_t> file = start_file(size.width, size.height, bits, type);
    append_image_data(file, stream);
    append_chunk(file, "IEND", {});
    return file;
}

}  // namespace

std::vector<uint8_t> encode(const Image& image, bool fast) {
    constexpr std::array<uint8_t, 1> perceptual_intent{0};
    std::vector<uint8_t> file = start_file(image.width, image.height, 8, ColorType::Rgba);
    append_chunk(file, "sRGB", perceptual_intent);
    append_image_data(file, deflate_rows(filter_rows(image, fast), image.width));
    append_chunk(file, "IEND", {});
    return file;
}

std::vector<uint8_t> encode_16_bits(uint32_t width, uint32_t height, std::span<const uint16_t> samples) {
    const size_t row_samples = samples.size() / height;
    std::vector<uint8_t> rows;
    rows.reserve(2 * samples.size() + height);
    for (size_t i = 0; i < samples.size(); ++i) {
        if (i % row_samples == 0) {
            rows.push_back(static_cast<uint8_t>(Filter::Up));
        }
        const uint16_t above = i < row_samples ? 0 : samples[i - row_samples];
        rows.push_back((samples[i] >> 8) - (above >> 8));
        rows.push_back(samples[i] - above);
    }
    return file_of_rows({width, height}, 16, row_samples == width ? ColorType::Grey : ColorType::Rgb, rows);
}

std::vector<uint8_t> encode_mask(Size size, std::span<const uint8_t> samples) {
    std::vector<uint8_t> rows;
    for (auto row = samples.begin(); row != samples.end(); row += size.width) {
        rows.push_back(static_cast<uint8_t>(Filter::None));
        rows.insert(rows.end(), row, row + size.width);
    }
    return file_of_rows(size, 8, ColorType::Grey, rows);
}

}  // namespace bindery::asset::png
