#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace bindery {

struct Size {
    uint32_t width = 0;
    uint32_t height = 0;

    size_t pixels() const { return size_t{width} * height; }
    bool operator==(const Size&) const = default;
};

/// The files that AOVs other than albedo are saved in.
enum class AovFormat {
    Exr,
    Npy,    ///< NumPy's format.
    Png16,  ///< Depth in millimetres, normals from -1 at 0 to 1 at 65,535, and ids as they are. Positions and flow go
            ///< in OpenEXR.
};

struct SaveOptions {
    int quality = 90;   ///< For JPEG and WebP, from 1 to 100. At 100, WebP is lossless.
    bool fast = false;  ///< Spends less time on a PNG or WebP, for a somewhat larger file.
    AovFormat aov_format = AovFormat::Exr;
};

/// 8-bit RGBA with straight alpha, top row first.
struct Image {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<uint8_t> pixels;

    /// Reads PNG, JPEG, WebP, AVIF, KTX2, GIF, BMP or TGA. A photograph is turned upright by its Exif tag.
    static Image load(const std::filesystem::path& path);

    /// Writes JPEG for .jpg and .jpeg, over white; WebP for .webp; and PNG for .png or no extension.
    /// The file appears whole or not at all; on failure, one already there is kept. An extension that belies the
    /// format is ErrorCode::InvalidArgument. All that this header saves is written in that way.
    void save(const std::filesystem::path& path, const SaveOptions& options = {}) const;
    /// The bytes that `save` would write to a file with this extension, such as ".png".
    std::vector<uint8_t> encode(std::string_view extension, const SaveOptions& options = {}) const;
};

/// Linear RGB, top row first.
struct HdrImage {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<float> pixels;

    /// Reads Radiance .hdr or OpenEXR.
    static HdrImage load(const std::filesystem::path& path);
};

/// What the floats of a pixel are, and so the channels of an OpenEXR file.
enum class ExrLayout {
    Depth,     ///< One, stored as Z, and as Y for the programs that read nothing else, such as OpenCV.
    Vector,    ///< Three, stored as R, G and B.
    Radiance,  ///< Four with premultiplied alpha, stored as R, G, B and A in half floats.
    Flow,      ///< Two, stored as R and G.
};

/// Writes OpenEXR with lossless compression. The top row comes first.
void save_exr(const std::filesystem::path& path, uint32_t width, uint32_t height, std::span<const float> pixels,
              ExrLayout layout);
/// The same for one whole number a pixel, stored as the uint channel Y.
void save_exr(const std::filesystem::path& path, uint32_t width, uint32_t height, std::span<const uint32_t> pixels);

/// A WebP animation that loops. Frames are compressed as they come, and must all have one size.
class AnimatedWebP {
public:
    explicit AnimatedWebP(double frames_per_second, const SaveOptions& options = {});
    AnimatedWebP(AnimatedWebP&&) noexcept;
    AnimatedWebP& operator=(AnimatedWebP&&) noexcept;
    ~AnimatedWebP();

    void add(const Image& frame);
    /// No frame may be added afterwards.
    void save(const std::filesystem::path& path);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace bindery
