#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "base/range_allocator.h"
#include "gpu/upload/upload.h"

namespace bindery::gpu {

/// Stores images of equal shape as the layers of shared textures. A few large textures are made far faster than many
/// small ones, and cost a pass less.
class ImageStacks {
public:
    struct Stack {
        StoredShape shape;
        Texture texture;
        uint32_t layers;
        RangeAllocator free_layers;
        std::shared_ptr<const uint32_t> element;  ///< For a store that binds whole stacks: where this one is.
    };
    struct Layer {
        std::shared_ptr<Stack> stack;
        uint32_t index = 0;
    };

    explicit ImageStacks(Device device, uint32_t max_layers = ~0U)
        : device_(std::move(device)), max_layers_(std::min(max_layers, device_.limits().maxTextureArrayLayers)) {}

    /// A layer for each image, with its texels on their way. If it throws, none is added.
    std::vector<Layer> add(std::span<const ImageDesc> images);
    /// Returns whether that left the stack empty. It then goes with the last Layer that names it.
    bool remove(const Layer& layer);

    uint64_t bytes() const { return bytes_; }

private:
    struct Family {
        std::vector<std::shared_ptr<Stack>> with_room;
        uint32_t images = 0;
    };

    std::shared_ptr<Stack> create_stack(const StoredShape& shape, size_t wanted_layers);
    /// `coming` images of this shape are being added, this one among them.
    Layer add_layer(const StoredShape& shape, size_t coming);

    Device device_;
    uint32_t max_layers_;
    std::map<StoredShape, Family> families_;
    uint64_t bytes_ = 0;
};

}  // namespace bindery::gpu
