#pragma once

// The values that options take. Each parser returns nothing for text that is not wholly such a value.

#include <string_view>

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

template <class T>
struct Choice {
    const char* word;
    T value;
};

inline constexpr auto bindings = std::to_array<Choice<Binding>>({{"gpu", Binding::Gpu},
                                                                 {"instanced", Binding::Instanced},
                                                                 {"dynamic", Binding::Dynamic},
                                                                 {"pooled", Binding::Pooled},
                                                                 {"rebuild", Binding::Rebuild}});
inline constexpr auto tables = std::to_array<Choice<TableBackend>>(
    {{"auto", TableBackend::Auto}, {"native", TableBackend::Native}, {"arrays", TableBackend::Arrays}});
inline constexpr auto rasters = std::to_array<Choice<Raster>>(
    {{"auto", Raster::Auto}, {"compute", Raster::Compute}, {"hardware", Raster::Hardware}});
inline constexpr auto limit_sets =
    std::to_array<Choice<gpu::LimitSet>>({{"best", gpu::LimitSet::Best}, {"core", gpu::LimitSet::Core}});
inline constexpr auto tone_maps = std::to_array<Choice<ToneMap>>(
    {{"neutral", ToneMap::Neutral}, {"aces", ToneMap::Aces}, {"agx", ToneMap::Agx}, {"none", ToneMap::None}});
inline constexpr auto sample_counts = std::to_array<Choice<uint32_t>>({{"4", 4}, {"1", 1}});
inline constexpr auto on_or_off = std::to_array<Choice<bool>>({{"on", true}, {"off", false}});

template <class T, size_t Count>
const char* word_for(T value, const std::array<Choice<T>, Count>& choices) {
    for (const Choice<T>& choice : choices) {
        if (choice.value == value) {
            return choice.word;
        }
    }
    return "unknown";
}

}  // namespace bindery::cli
