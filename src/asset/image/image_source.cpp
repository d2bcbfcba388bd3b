#include "asset/image/image_source.h"

#include <cstring>

#include "asset/image/image_limits.h"
#include "asset/image/orientation.h"
#include "asset/image/resize.h"
#include "base/rounding.h"
#include "base/text.h"

namespace bindery::asset {
namespace {

/// Divides by the smallest whole number that makes the side fit.
uint32_t reduced_side(uint32_t side) {
    return divide_up(side, divide_up(side, max_image_side));
}

}  // namespace

void check_pixel_count(uint32_t width, uint32_t height, size_t bytes) {
    if (bytes == 0 || bytes % 4 != 0 || bytes / 4 != uint64_t{width} * height) {
        fail(ErrorCode::InvalidArgument,
             "found {} bytes for an image of {}x{} pixels, expected 4 bytes a pixel and at least one pixel", bytes,
             width, height);
    }
}

ImageSource::ImageSource(Bytes encoded, std::string pointer, std::string file, ImageUse use, std::string name)
    : bytes_(std::move(encoded)), pointer_(std::move(pointer)), file_(std::move(file)), name_(std::move(name)) {
    try {
        const ByteSpan content = as_octets(bytes_.span);
        decoder_ = &find_decoder(content);
        const Orientation orientation = use == ImageUse::Picture ? exif_orientation(content) : Orientation();
        const ImageSize size = orientation.upright_size(decoder_->measure(content));
        orientation_ = orientation.tag;
        use == ImageUse::Picture ? check_sides(size) : check_size(size);
        stored_width_ = size.width;
        stored_height_ = size.height;
        width_ = reduced_side(size.width);
        height_ = reduced_side(size.height);
    } catch (const Error& error) {
        throw Error(error.code(), named(error.cause()), pointer_, file_);
    }
}

ImageSource::ImageSource(Image pixels)
    : width_(pixels.width),
      height_(pixels.height),
      stored_width_(width_),
      stored_height_(height_),
      bytes_(Bytes::own(std::move(pixels.pixels))) {
    check_pixel_count(width_, height_, bytes_.span.size());
    check_sides({width_, height_});
}

// Only pictures are reoriented and only textures are downscaled, so the two never combine.
Image ImageSource::decode() const {
    Image image{width_, height_, std::vector<uint8_t>(size_t{4} * width_ * height_)};
    decode(image.pixels);
    return image;
}

void ImageSource::decode_encoded(std::span<uint8_t> rgba) const {
    Orientation{orientation_}.decode_upright({width_, height_}, rgba, [&](std::span<uint8_t> stored) {
        decode_resized(*decoder_, as_octets(bytes_.span), {stored_width_, stored_height_}, {width_, height_}, stored);
    });
}

void ImageSource::decode(std::span<uint8_t> rgba) const {
    check_pixel_count(width_, height_, rgba.size());
    if (decoder_ == nullptr) {
        std::memcpy(rgba.data(), bytes_.span.data(), rgba.size());
        return;
    }
    try {
        decode_encoded(rgba);
    } catch (const Error& error) {
        throw Error(error.code(), named(error.cause()), pointer_, file_);
    }
}

bool ImageSource::decode_fallback(std::span<uint8_t> rgba) const {
    // The limit on a model's pixels did not count the fallback, so its size is bounded here.
    constexpr uint64_t largest_ratio = 16;
    try {
        const ImageSource other(fallback_, {}, {}, ImageUse::Texture);
        if (other.stored_pixels() > largest_ratio * stored_pixels()) {
            return false;
        }
        decode_resized(*other.decoder_, as_octets(fallback_.span), {other.stored_width_, other.stored_height_},
                       {width_, height_}, rgba);
        return true;
    } catch (const Error&) {
        return false;
    }
}

std::optional<Warning> ImageSource::decode_texture(std::span<uint8_t> rgba, const Rgba& neutral) const {
    if (decoder_ == nullptr) {
        decode(rgba);
        return {};
    }
    check_pixel_count(width_, height_, rgba.size());
    try {
        decode_encoded(rgba);
        return {};
    } catch (const RecoveredError& error) {
        return Warning{"damaged-image", named(error.cause()) + "; it is drawn as far as it can be read", pointer_,
                       file_};
    } catch (const Error& error) {
        const bool has_fallback = decode_fallback(rgba);
        if (!has_fallback) {
            fill_pixels(rgba, neutral);
        }
        return unusable_image_warning(named(error.cause()), has_fallback, pointer_, file_);
    }
}

Warning unusable_image_warning(const std::string& cause, bool has_fallback, std::string pointer, std::string file) {
    const char* outcome =
        has_fallback ? "; the texture's other source is drawn instead" : "; the material's factors stand alone";
    return {"missing-image", cause + outcome, std::move(pointer), std::move(file)};
}

}  // namespace bindery::asset
