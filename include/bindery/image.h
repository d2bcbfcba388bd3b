#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace bindery {

/// 8-bit RGBA with straight alpha, top row first.
struct Image {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<uint8_t> pixels;

    /// Reads PNG, JPEG, WebP, AVIF or KTX2.
    static Image load(const std::filesystem::path& path);

    /// Writes a PNG. The file appears whole or not at all; on failure, one already there is kept.
    void save(const std::filesystem::path& path) const;
};

/// Linear RGB, top row first.
struct HdrImage {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<float> pixels;

    /// Reads Radiance .hdr or OpenEXR.
    static HdrImage load(const std::filesystem::path& path);
};

}  // namespace bindery
