#include "asset/image/save.h"

#include <turbojpeg.h>

#include <algorithm>

#include "asset/image/image_source.h"
#include "asset/image/png.h"
#include "base/bytes.h"
#include "base/letter_case.h"
#include "base/owned.h"
#include "base/text.h"

namespace bindery {
namespace asset {
namespace {

/// RGB, blended as a browser would show the picture on a white page.
std::vector<uint8_t> over_white(const Image& image) {
    std::vector<uint8_t> rgb(image.pixels.size() / 4 * 3);
    for (size_t pixel = 0; pixel < image.pixels.size() / 4; ++pixel) {
        const uint8_t* rgba = &image.pixels[4 * pixel];
        for (size_t channel = 0; channel < 3; ++channel) {
            rgb[3 * pixel + channel] = 255 - ((255 - rgba[channel]) * rgba[3] + 127) / 255;
        }
    }
    return rgb;
}

std::vector<uint8_t> encode_jpeg(const Image& image, const SaveOptions& options) {
    const auto encoder = own<tj3Destroy>(tj3Init(TJINIT_COMPRESS));
    tj3Set(encoder.get(), TJPARAM_QUALITY, options.quality);
    // Halving the colour's resolution would fringe a render's sharp edges.
    tj3Set(encoder.get(), TJPARAM_SUBSAMP, TJSAMP_444);
    uint8_t* data = nullptr;
    size_t size = 0;
    const int status = tj3Compress8(encoder.get(), over_white(image).data(), static_cast<int>(image.width), 0,
                                    static_cast<int>(image.height), TJPF_RGB, &data, &size);
    const Owned<uint8_t, tj3Free> owner(data);
    if (status != 0) {
        fail(ErrorCode::LimitExceeded, "cannot make a JPEG of {}x{} pixels: {}", image.width, image.height,
             tj3GetErrorStr(encoder.get()));
    }
    return {data, data + size};
}

std::vector<uint8_t> encode(const Image& image, const std::filesystem::path& path, const SaveOptions& options) {
    check_pixel_count(image.width, image.height, image.pixels.size());
    check_options(options);
    const std::string extension = checked_extension(path, {".png", ".jpg", ".jpeg", ".webp"});
    if (extension == ".jpg" || extension == ".jpeg") {
        return encode_jpeg(image, options);
    }
    return extension == ".webp" ? encode_webp(image, options) : png::encode(image, options.fast);
}

}  // namespace

std::string checked_extension(const std::filesystem::path& path, std::initializer_list<std::string_view> allowed) {
    std::string extension = folded(path.extension().string());
    if (extension.empty() || std::ranges::count(allowed, extension) > 0) {
        return extension;
    }
    std::string choices;
    for (const std::string_view each : allowed) {
        choices.append(choices.empty() ? "" : " or ").append(each);
    }
    throw Error(ErrorCode::InvalidArgument,
                text("these pixels cannot be saved as {}; expected a name that ends in {}", extension, choices), {},
                path.string());
}

void check_options(const SaveOptions& options) {
    if (options.quality < 1 || options.quality > 100) {
        fail(ErrorCode::InvalidArgument, "the quality is {}; expected 1 to 100", options.quality);
    }
}

}  // namespace asset

std::vector<uint8_t> Image::encode(std::string_view extension, const SaveOptions& options) const {
    return asset::encode(*this, text("image.{}", extension.substr(extension.starts_with('.') ? 1 : 0)), options);
}

void Image::save(const std::filesystem::path& path, const SaveOptions& options) const {
    const std::vector<uint8_t> file = asset::encode(*this, path, options);
    write_file_atomically(path, std::as_bytes(std::span(file)));
}

}  // namespace bindery
