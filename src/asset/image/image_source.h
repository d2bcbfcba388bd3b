#pragma once

#include <bindery/image.h>
#include <bindery/warning.h>

#include <array>
#include <optional>
#include <span>
#include <string>

#include "base/bytes.h"

namespace bindery::asset {

struct Decoder;

/// Throws ErrorCode::InvalidArgument unless `bytes` is the size of that many RGBA8 pixels, and not zero.
void check_pixel_count(uint32_t width, uint32_t height, size_t bytes);

/// A picture is rotated by its Exif orientation, and refused if it is too large. A texture ignores Exif, as glTF's
/// texture coordinates expect, and is downscaled if it is too large.
enum class ImageUse { Picture, Texture };

/// An image whose size is known and whose pixels are decoded on demand, so that a scene never holds them all at once.
class ImageSource {
public:
    /// Reads the header of an encoded image; the format is told by its content. `pointer` and `file` say where the
    /// image is from, in the errors of this call and of `decode`, which start with `name` if there is one.
    ImageSource(Bytes encoded, std::string pointer, std::string file, ImageUse use = ImageUse::Picture,
                std::string name = {});
    /// Throws ErrorCode::InvalidArgument if the size and the pixels disagree.
    explicit ImageSource(Image pixels);

    uint32_t width() const { return width_; }
    uint32_t height() const { return height_; }
    /// More than width * height if the image is reduced.
    uint64_t stored_pixels() const { return uint64_t{stored_width_} * stored_height_; }

    /// Another encoding of the same picture, which `decode_texture` falls back to if this one does not decode.
    void set_fallback(Bytes encoded) { fallback_ = std::move(encoded); }

    /// Writes width * height RGBA8 pixels with straight alpha, ignoring colour tags as glTF requires. Thread-safe.
    /// `rgba` has exactly that size. It is read as well as written, so it should not be write-combined memory.
    void decode(std::span<uint8_t> rgba) const;

    Image decode() const;

    /// The same, but damage gives a warning instead of an error. The pixels are then what could be read, or the
    /// fallback's, or else all `neutral`.
    std::optional<Warning> decode_texture(std::span<uint8_t> rgba, const std::array<uint8_t, 4>& neutral) const;

private:
    void decode_encoded(std::span<uint8_t> rgba) const;
    bool decode_fallback(std::span<uint8_t> rgba) const;
    std::string named(const std::string& cause) const { return name_.empty() ? cause : name_ + ": " + cause; }

    uint32_t width_ = 0;
    uint32_t height_ = 0;
    uint32_t stored_width_ = 0;
    uint32_t stored_height_ = 0;
    uint8_t orientation_ = 1;
    Bytes bytes_;
    Bytes fallback_;
    const Decoder* decoder_ = nullptr;  ///< Null if `bytes_` are the pixels themselves.
    std::string pointer_;
    std::string file_;
    std::string name_;
};

/// The warning for a texture's image that cannot be used because of `cause`.
Warning unusable_image_warning(const std::string& cause, bool has_fallback, std::string pointer, std::string file = {});

}  // namespace bindery::asset
