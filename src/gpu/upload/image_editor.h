#pragma once

#include <bindery/gpu/resource_table.h>

#include "gpu/upload/upload.h"

namespace bindery::gpu {

/// Replaces rectangles of an uploaded image and of its mipmaps, at the cost of their area. For that it keeps a copy of
/// every level, so the first update sends the whole image.
class ImageEditor {
public:
    /// `image` is as it was uploaded.
    ImageEditor(Device device, ImageDesc image);

    /// `texels` are the whole image's, as ImageDesc::fill would give them now.
    void update(std::span<const uint8_t> texels, const TexelRect& changed, const ResourceTable& table, Slot slot);
    void update(std::span<const uint8_t> texels, const TexelRect& changed, const UploadedImage& texture);

private:
    void update(std::span<const uint8_t> texels, TexelRect changed, std::span<const UploadRegion> regions);
    void send(const MipLevel& level, const TexelRect& changed, const UploadRegion& region) const;

    Device device_;
    ImageDesc image_;
    std::vector<uint8_t> chain_;
};

}  // namespace bindery::gpu
