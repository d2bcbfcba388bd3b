#pragma once

// All image uploads go through here. Callers say only where each region of each mip level goes.

#include <bindery/gpu/encoder.h>
#include <bindery/gpu/image_upload.h>

#include <compare>
#include <span>
#include <vector>

#include "gpu/upload/mipmaps.h"

namespace bindery::gpu {

/// An image as the device stores it: without the levels that are too large.
struct StoredShape {
    uint32_t width = 0;
    uint32_t height = 0;
    bool srgb = false;

    uint32_t levels() const { return level_count(width, height); }
    uint64_t bytes() const { return chain_bytes(width, height); }
    TextureDesc texture(std::string_view label, uint32_t layers) const;

    auto operator<=>(const StoredShape&) const = default;
};

/// Throws if the image has no callback or a size out of range.
StoredShape stored_shape(const Device& device, const ImageDesc& image);

/// A rectangle of a stored level, and where it goes.
struct UploadRegion {
    uint32_t level = 0;
    /// Its corner. The rectangle may reach one texel past any edge of the level, and then wraps round.
    int32_t x = 0;
    int32_t y = 0;
    uint32_t height = 0;
    /// One layer, as wide as the rectangle. It may be taller; the other rows then get any value.
    TextureRegion to;
};

struct ImageUpload {
    const ImageDesc* image = nullptr;
    std::vector<UploadRegion> regions;
};

/// Each mip level goes to the same level of one array layer.
std::vector<UploadRegion> layer_regions(const StoredShape& shape, WGPUTexture texture, uint32_t layer);

/// Decodes the images and builds their mipmaps on all cores, while the GPU copies those that are done. Regions of
/// consecutive uploads that are adjacent in a texture are merged into one copy.
void upload(const Device& device, std::span<const ImageUpload> uploads);

}  // namespace bindery::gpu
