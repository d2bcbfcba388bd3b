#include <bindery/aov.h>

#include <algorithm>
#include <cmath>

#include "asset/image/png.h"
#include "base/bytes.h"
#include "base/text.h"

namespace bindery {
namespace {

namespace fs = std::filesystem;

constexpr float millimetres_a_unit = 1000.0F;
constexpr float largest_sample = UINT16_MAX;

/// Version 1.0 of numpy.lib.format.
template <class Scalar>
void save_npy(const fs::path& path, const Aovs& aovs, const std::vector<Scalar>& values) {
    const size_t channels = values.size() / (size_t{aovs.width} * aovs.height);
    std::string header = text("{{'descr': '<{}4', 'fortran_order': False, 'shape': ({}, {}{})}}",
                              std::is_same_v<Scalar, float> ? "f" : "u", aovs.height, aovs.width,
                              channels == 1 ? "" : text(", {}", channels));
    constexpr size_t header_size = 118;  // With the ten bytes before it, a multiple of 64.
    header.resize(header_size - 1, ' ');
    std::string file = std::string("\x93NUMPY\x01") + '\0' + static_cast<char>(header_size) + '\0' + header + '\n';
    file += as_text(std::span(values));
    save_file(path, file);
}

void save_png16(const fs::path& path, const Aovs& aovs, std::span<const uint16_t> samples) {
    const std::vector<uint8_t> file = asset::png::encode_16_bits(aovs.width, aovs.height, samples);
    write_file_atomically(path, std::as_bytes(std::span(file)));
}

/// Depths in millimetres. 0 is reserved for the background.
std::vector<uint16_t> depth_samples(std::span<const float> depths) {
    std::vector<uint16_t> samples(depths.size());
    std::ranges::transform(depths, samples.begin(), [](float depth) {
        return depth == 0.0F ? 0.0F : std::clamp(std::round(depth * millimetres_a_unit), 1.0F, largest_sample);
    });
    return samples;
}

std::vector<uint16_t> normal_samples(std::span<const float> normals) {
    std::vector<uint16_t> samples(normals.size());
    for (size_t pixel = 0; pixel < normals.size(); pixel += 3) {
        const std::span<const float> normal = normals.subspan(pixel, 3);
        if (std::ranges::count(normal, 0.0F) < 3) {
            std::ranges::transform(normal, &samples[pixel], [](float component) {
                return std::round(std::clamp(0.5F * component + 0.5F, 0.0F, 1.0F) * largest_sample);
            });
        }
    }
    return samples;
}

std::vector<uint16_t> id_samples(const fs::path& path, std::span<const uint32_t> ids) {
    if (const uint32_t largest = std::ranges::max(ids); largest > UINT16_MAX) {
        throw Error(
            ErrorCode::LimitExceeded,
            text("found the id {}, expected at most {} in a 16-bit PNG; exr and npy hold any", largest, UINT16_MAX), {},
            path.string());
    }
    return {ids.begin(), ids.end()};
}

void save_floats(const fs::path& path, const Aovs& aovs, const std::vector<float>& values, ExrLayout layout,
                 AovFormat format) {
    if (format == AovFormat::Exr) {
        save_exr(path, aovs.width, aovs.height, values, layout);
    } else if (format == AovFormat::Npy) {
        save_npy(path, aovs, values);
    } else {
        save_png16(path, aovs, layout == ExrLayout::Depth ? depth_samples(values) : normal_samples(values));
    }
}

void save_ids(const fs::path& path, const Aovs& aovs, const std::vector<uint32_t>& ids, AovFormat format) {
    if (format == AovFormat::Exr) {
        save_exr(path, aovs.width, aovs.height, ids);
    } else if (format == AovFormat::Npy) {
        save_npy(path, aovs, ids);
    } else {
        save_png16(path, aovs, id_samples(path, ids));
    }
}

/// For numbers that have no natural range.
AovFormat unbounded(AovFormat format) {
    return format == AovFormat::Png16 ? AovFormat::Exr : format;
}

std::string extension_of(AovFormat format) {
    return format == AovFormat::Exr ? ".exr" : format == AovFormat::Npy ? ".npy" : ".png";
}

}  // namespace

std::vector<fs::path> AovSet::paths(const fs::path& stem, AovFormat format) const {
    const std::string numeric = extension_of(format);
    std::vector<fs::path> paths;
    for (const auto& [is_wanted, suffix] : {std::pair{depth, ".depth" + numeric},
                                            {normal, ".normal" + numeric},
                                            {albedo, ".albedo.png"},
                                            {id, ".id" + numeric},
                                            {object, ".object" + numeric},
                                            {position, ".position" + extension_of(unbounded(format))},
                                            {camera_normal, ".camera-normal" + numeric},
                                            {flow, ".flow" + extension_of(unbounded(format))}}) {
        if (is_wanted) {
            paths.push_back(fs::path(stem) += suffix);
        }
    }
    return paths;
}

std::vector<OutputFile> Aovs::files(const fs::path& stem, const SaveOptions& options) const {
    const AovFormat format = options.aov_format;
    std::vector<OutputFile> files;
    const auto add = [&](AovSet kind, size_t numbers, uint64_t channels, const auto& write) {
        if (numbers == 0) {
            return;
        }
        if (numbers != channels * width * height) {
            fail(ErrorCode::InvalidArgument, "found {} numbers for an image of {}x{} pixels, expected {} a pixel",
                 numbers, width, height, channels);
        }
        files.push_back({kind.paths(stem, format).front(), write});
    };
    const auto add_floats = [&](AovSet kind, const std::vector<float>& values, uint64_t channels, AovFormat as) {
        const ExrLayout layout = channels == 1 ? ExrLayout::Depth : channels == 2 ? ExrLayout::Flow : ExrLayout::Vector;
        add(kind, values.size(), channels,
            [this, &values, layout, as](const fs::path& path) { save_floats(path, *this, values, layout, as); });
    };
    const auto add_ids = [&](AovSet kind, const std::vector<uint32_t>& ids) {
        add(kind, ids.size(), 1, [this, &ids, format](const fs::path& path) { save_ids(path, *this, ids, format); });
    };
    add_floats({.depth = true}, depth, 1, format);
    add_floats({.normal = true}, normal, 3, format);
    add({.albedo = true}, albedo.pixels.size(), 4,
        [this, options](const fs::path& path) { albedo.save(path, options); });
    add_ids({.id = true}, id);
    add_ids({.object = true}, object);
    add_floats({.position = true}, position, 3, unbounded(format));
    add_floats({.camera_normal = true}, camera_normal, 3, format);
    add_floats({.flow = true}, flow, 2, unbounded(format));
    return files;
}

std::vector<fs::path> Aovs::save(const fs::path& stem, const SaveOptions& options) const {
    FileTransaction transaction;
    std::vector<fs::path> paths;
    for (const OutputFile& file : files(stem, options)) {
        transaction.add(file);
        paths.push_back(file.path);
    }
    transaction.commit();
    return paths;
}

std::vector<Warning> Aovs::warnings(AovFormat format) const {
    const auto is_outside = [](float value) {
        const float sample = std::round(value * millimetres_a_unit);
        return value != 0.0F && (sample < 1.0F || sample > largest_sample);
    };
    if (format != AovFormat::Png16 || std::ranges::none_of(depth, is_outside)) {
        return {};
    }
    return {{"clamped-depth",
             "a 16-bit PNG holds depths from 0.001 to 65.535, so those beyond are clamped; exr and npy hold any"}};
}

}  // namespace bindery
