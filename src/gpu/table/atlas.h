#pragma once

#include <bindery/gpu/encoder.h>

#include <vector>

#include "gpu/table/shelf_packer.h"

namespace bindery::gpu {

/// Part of one level of one layer of an image, and the cell that holds it inside a gutter of one texel.
struct Tile {
    uint32_t layer = 0;
    uint32_t level = 0;
    int32_t x = 0;  ///< The corner of the gutter in the level, so -1 for the first tile.
    int32_t y = 0;
    uint32_t height = 0;  ///< With the gutter. The cell may be taller, but is exactly as wide.
    Cell cell;
};

/// One array texture of pages that holds images of every size. Levels are cut into tiles, so that small pages serve
/// large images and nearly all cells have one size and pack without waste.
class Atlas {
public:
    static constexpr uint32_t tile_size = 128;  ///< As in shaders/table/arrays.wgsl.
    static constexpr uint32_t page_size = 16 * (tile_size + 2);

    explicit Atlas(Device device) : device_(std::move(device)) {}

    /// By layer, level, row and column. Call `fit` before using them.
    std::vector<Tile> allocate(uint32_t width, uint32_t height, uint32_t levels, uint32_t layers);
    void release(std::span<const Tile> tiles);

    /// Moves to a texture of the right size if this one is too small or far too large. Returns whether it did.
    bool fit();

    /// Null while the atlas is empty. Its texels can be seen as linear or as sRGB.
    const Texture& texture() const { return texture_; }
    uint64_t bytes() const { return uint64_t{4} * page_size * rows_ * layers_; }

    static WGPUTextureFormat format(bool srgb) {
        return srgb ? WGPUTextureFormat_RGBA8UnormSrgb : WGPUTextureFormat_RGBA8Unorm;
    }

private:
    void resize(uint32_t rows, uint32_t layers);

    Device device_;
    ShelfPacker packer_{page_size};
    Texture texture_;
    uint32_t rows_ = 0;
    uint32_t layers_ = 0;
};

}  // namespace bindery::gpu
