// Radiance RGBE pictures (.hdr), after Greg Ward's "Real Pixels" in Graphics Gems II.

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "asset/image/decoder.h"
#include "base/text.h"

namespace bindery::asset {
namespace {

constexpr size_t longest_run = 127;

ByteSpan take(ByteSpan& rest, size_t count) {
    if (rest.size() < count) {
        fail(ErrorCode::Malformed, "truncated Radiance image: found {} more bytes, expected {}", rest.size(), count);
    }
    const ByteSpan taken = rest.first(count);
    rest = rest.subspan(count);
    return taken;
}

std::string_view take_line(ByteSpan& rest) {
    const size_t length = std::min(as_text(rest).find('\n'), rest.size());
    const std::string_view line = as_text(take(rest, length + 1));
    return line.substr(0, line.find_last_not_of(" \r\n") + 1);
}

/// EXPOSURE is ignored, as other renderers ignore it: the stored values are what the author saw.
void skip_variables(ByteSpan& rest) {
    for (std::string_view line = take_line(rest); !line.empty(); line = take_line(rest)) {
        if (line.starts_with("FORMAT=") && !line.ends_with("32-bit_rle_rgbe")) {
            fail(ErrorCode::Malformed, "found a Radiance image of another FORMAT, expected 32-bit_rle_rgbe");
        }
    }
}

struct Layout {
    ImageSize size;
    bool bottom_first = false;
    bool right_first = false;
};

std::string_view take_word(std::string_view& line) {
    constexpr std::string_view blanks = " \t\r";
    line.remove_prefix(std::min(line.find_first_not_of(blanks), line.size()));
    const std::string_view word = line.substr(0, line.find_first_of(blanks));
    line.remove_prefix(word.size());
    return word;
}

bool take_number(std::string_view& line, uint32_t& number) {
    const std::string_view word = take_word(line);
    return std::from_chars(word.data(), word.data() + word.size(), number).ec == std::errc();
}

Layout take_layout(ByteSpan& rest) {
    std::string_view line = take_line(rest);
    ImageSize size;
    const std::string_view y_axis = take_word(line);
    const bool has_height = take_number(line, size.height);
    const std::string_view x_axis = take_word(line);
    if (!has_height || !take_number(line, size.width) || (y_axis != "-Y" && y_axis != "+Y") ||
        (x_axis != "+X" && x_axis != "-X")) {
        fail(ErrorCode::Malformed, "corrupt Radiance image: expected a size such as \"-Y 512 +X 1024\"");
    }
    check_hdr_size(size);
    return {size, y_axis == "+Y", x_axis == "-X"};
}

/// Fills one of the four channels of a row.
void take_runs(ByteSpan& rest, std::span<uint8_t> rgbe, size_t channel) {
    const size_t width = rgbe.size() / 4;
    for (size_t x = 0; x < width;) {
        const uint8_t code = take(rest, 1)[0];
        const bool repeats = code > 128;
        const size_t count = repeats ? code - 128 : code;
        if (count == 0 || count > width - x) {
            fail(ErrorCode::Malformed, "corrupt Radiance image: found a run of {} pixels, expected 1 to {}", count,
                 width - x);
        }
        const ByteSpan values = take(rest, repeats ? 1 : count);
        for (size_t i = 0; i < count; ++i, ++x) {
            rgbe[4 * x + channel] = values[repeats ? 0 : i];
        }
    }
}

void take_row(ByteSpan& rest, std::span<uint8_t> rgbe) {
    const size_t width = rgbe.size() / 4;
    const bool has_runs = width >= 8 && rest.size() >= 4 && rest[0] == 2 && rest[1] == 2 && rest[2] < 128;
    if (!has_runs) {
        std::ranges::copy(take(rest, rgbe.size()), rgbe.begin());
        return;
    }
    const ByteSpan start = take(rest, 4);
    const size_t stated = start[2] << 8 | start[3];
    if (stated != width) {
        fail(ErrorCode::Malformed, "corrupt Radiance image: found a row of {} pixels, expected {}", stated, width);
    }
    for (size_t channel = 0; channel < 4; ++channel) {
        take_runs(rest, rgbe, channel);
    }
}

/// What a mantissa is worth, by exponent. The exponent 0 means black.
std::array<float, 256> make_scales() {
    std::array<float, 256> scales{};
    for (int exponent = 1; exponent < 256; ++exponent) {
        scales[exponent] = std::ldexp(1.0F, exponent - 128 - 8);
    }
    return scales;
}

bool recognises(ByteSpan file) {
    return has_signature(file, "#?");
}

HdrImage decode(ByteSpan file) {
    skip_variables(file);
    const Layout layout = take_layout(file);
    const auto [width, height] = layout.size;
    // A run of each of the four channels takes two bytes.
    check_length("Radiance image", layout.size, file.size(), layout.size.pixels() / longest_run * 8);

    const std::array<float, 256> scales = make_scales();
    HdrImage image{width, height, std::vector<float>(3 * layout.size.pixels())};
    std::vector<uint8_t> rgbe(size_t{4} * width);
    for (size_t y = 0; y < height; ++y) {
        take_row(file, rgbe);
        float* row = &image.pixels[size_t{3} * width * (layout.bottom_first ? height - 1 - y : y)];
        for (size_t x = 0; x < width; ++x) {
            const uint8_t* pixel = &rgbe[4 * (layout.right_first ? width - 1 - x : x)];
            for (size_t c = 0; c < 3; ++c) {
                row[3 * x + c] = pixel[c] * scales[pixel[3]];
            }
        }
    }
    return image;
}

}  // namespace

const HdrDecoder radiance_decoder{recognises, decode};

}  // namespace bindery::asset
