#pragma once

// What reading and writing PNG share. Sections are those of the PNG specification, third edition.

#include <bindery/image.h>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace bindery::asset::png {

inline constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";

enum class ColorType : uint8_t { Grey = 0, Rgb = 2, Palette = 3, GreyAlpha = 4, Rgba = 6 };

/// How a row's bytes are predicted from their neighbours (9.2).
enum class Filter : uint8_t { None, Sub, Up, Average, Paeth };

/// The prediction for a byte, from those to its left, above it and above the left one.
template <Filter Kind>
uint8_t predict(int16_t left, int16_t above, int16_t corner) {
    if constexpr (Kind == Filter::Sub) {
        return left;
    } else if constexpr (Kind == Filter::Up) {
        return above;
    } else if constexpr (Kind == Filter::Average) {
        return (left + above) / 2;
    } else if constexpr (Kind == Filter::Paeth) {
        // The neighbour nearest to left + above - corner (9.4), solved for `corner` so that it needs no branch.
        const int16_t low = left < above ? left : above;
        const int16_t high = left < above ? above : left;
        const int16_t threshold = 3 * corner - left - above;
        const int16_t unless_high = high <= threshold ? low : corner;
        return threshold <= low ? high : unless_high;
    } else {
        return 0;
    }
}

/// An 8-bit RGBA file, marked as sRGB.
std::vector<uint8_t> encode(const Image& image, bool fast = false);
/// Grey or RGB, by the number of samples. They are data, so the file names no colour space.
std::vector<uint8_t> encode_16_bits(uint32_t width, uint32_t height, std::span<const uint16_t> samples);
/// The same for 8 bits of grey.
std::vector<uint8_t> encode_mask(Size size, std::span<const uint8_t> samples);

}  // namespace bindery::asset::png
