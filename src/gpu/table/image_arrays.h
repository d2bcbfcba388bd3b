#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "base/range_allocator.h"
#include "gpu/upload/upload.h"

namespace bindery::gpu {

/// Stores images of equal size and format as the layers of shared array textures. A few large textures are created far
/// faster than many small ones, and cost a pass less CPU time.
class ImageArrays {
public:
    struct ArrayTexture {
        StoredShape shape;
        Texture texture;
        uint32_t layers;
        RangeAllocator free_layers;
        /// Its index in the binding array, for a store that binds whole array textures.
        std::shared_ptr<const uint32_t> element;
    };
    struct Layer {
        std::shared_ptr<ArrayTexture> owner;
        uint32_t index = 0;

        std::vector<UploadRegion> regions() const { return layer_regions(owner->shape, owner->texture, index); }
    };

    explicit ImageArrays(Device device, uint32_t max_layers = ~0U)
        : device_(std::move(device)), max_layers_(std::min(max_layers, device_.limits().maxTextureArrayLayers)) {}

    /// Allocates a layer for each image and starts its upload. If it throws, none is added.
    std::vector<Layer> add(std::span<const ImageDesc> images);
    /// Returns whether the array texture is now empty. It is then freed with the last Layer that refers to it.
    bool remove(const Layer& layer);

    uint64_t bytes() const { return bytes_; }

private:
    struct Bucket {
        std::vector<std::shared_ptr<ArrayTexture>> not_full;
        uint32_t images = 0;
    };

    std::shared_ptr<ArrayTexture> create_array(const StoredShape& shape, size_t wanted_layers);
    /// `remaining` is how many images of this shape are still to be added, this one included.
    Layer add_layer(const StoredShape& shape, size_t remaining);

    Device device_;
    uint32_t max_layers_;
    std::map<StoredShape, Bucket> buckets_;
    uint64_t bytes_ = 0;
};

}  // namespace bindery::gpu
