#pragma once

// The values that options take. Each parser returns nothing for text that is not wholly such a value.

#include <string_view>

#include "common/choices.h"
#include "options.h"

namespace bindery::cli {

inline constexpr uint32_t max_side = 16384;
inline constexpr uint32_t max_frames = 1'000'000;

std::optional<uint32_t> parse_index(std::string_view text);
std::optional<uint32_t> parse_frames(std::string_view text);
std::optional<double> parse_number(std::string_view text);
std::optional<float> parse_exposure(std::string_view text);
/// From degrees to radians.
std::optional<float> parse_fov(std::string_view text);
std::optional<DVec3> parse_point(std::string_view text);
std::optional<DVec3> parse_direction(std::string_view text);
std::optional<Size> parse_size(std::string_view text);
std::optional<Backdrop> parse_backdrop(std::string_view text);
std::optional<std::filesystem::path> parse_png_path(std::string_view text);

}  // namespace bindery::cli
