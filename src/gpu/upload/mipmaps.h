#pragma once

#include <bindery/gpu/image_upload.h>

#include <bit>
#include <cstddef>
#include <cstdint>

#include "gpu/support.h"

namespace bindery::gpu {

/// A non-owning view of one mip level: tightly packed RGBA8 texels.
struct MipLevel {
    uint8_t* texels = nullptr;
    uint32_t width = 0;
    uint32_t height = 0;

    size_t row_bytes() const { return size_t{4} * width; }
    size_t bytes() const { return row_bytes() * height; }
    uint8_t* row(uint32_t y) const { return texels + row_bytes() * y; }
    uint8_t* at(uint32_t x, uint32_t y) const { return row(y) + size_t{4} * x; }
    TexelRect whole() const { return {0, 0, width, height}; }
    /// The next smaller level, lying just after this one.
    MipLevel next() const { return {texels + bytes(), level_size(width, 1), level_size(height, 1)}; }
};

/// The number of levels from this size down to 1x1.
constexpr uint32_t level_count(uint32_t width, uint32_t height) {
    return std::bit_width(std::max(width, height));
}

/// The bytes of all those levels.
constexpr uint64_t chain_bytes(uint32_t width, uint32_t height) {
    uint64_t bytes = 0;
    for (uint32_t level = 0; level < level_count(width, height); ++level) {
        bytes += uint64_t{4} * level_size(width, level) * level_size(height, level);
    }
    return bytes;
}

/// Fills the levels that follow `top`, which has room for `chain_bytes`. Each texel is the mean of the area that it
/// covers in the level above, for odd sizes too. With `srgb`, colour is averaged in linear light.
void make_mipmaps(MipLevel top, bool srgb);

/// The same for sRGB texels with straight alpha, which it also premultiplies in linear light. With an `alpha_cutoff`
/// other than 0, the mipmaps are those of the cut-out: texels with that alpha or more count as opaque, and others as
/// clear.
void make_premultiplied_mipmaps(MipLevel top, uint8_t alpha_cutoff);

/// The texels of the next level that depend on these.
TexelRect footprint(MipLevel level, const TexelRect& rect);

/// Brings a chain that one of those two has made up to date with `texels`, which differ from its image only in
/// `changed`.
void update_mipmaps(MipLevel top, std::span<const uint8_t> texels, const TexelRect& changed, const ImageDesc& image);

}  // namespace bindery::gpu
