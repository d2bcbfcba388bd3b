#pragma once

#include <bindery/image.h>

#include <span>
#include <string>

#include "base/bytes.h"

namespace bindery::asset {

/// An image whose size is known and whose pixels are decoded on demand, so that a scene never holds them all at once.
class ImageSource {
public:
    /// Reads the header of an encoded image; the format is told by its content. `pointer` and `file` say where the
    /// image is from, in the errors of this call and of `decode`.
    ImageSource(Bytes encoded, std::string pointer, std::string file);
    /// Throws ErrorCode::InvalidArgument if the size and the pixels disagree.
    explicit ImageSource(Image pixels);

    uint32_t width() const { return width_; }
    uint32_t height() const { return height_; }

    /// Writes width * height RGBA8 pixels with straight alpha, ignoring colour tags as glTF requires. Thread-safe.
    void decode(std::span<uint8_t> rgba) const;

private:
    uint32_t width_ = 0;
    uint32_t height_ = 0;
};

}  // namespace bindery::asset
