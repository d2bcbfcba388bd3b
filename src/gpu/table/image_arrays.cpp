#include "gpu/table/image_arrays.h"

#include <algorithm>

namespace bindery::gpu {

std::vector<ImageArrays::Layer> ImageArrays::add(std::span<const ImageDesc> images) {
    std::map<StoredShape, std::vector<size_t>> by_shape;
    for (size_t i = 0; i < images.size(); ++i) {
        by_shape[stored_shape(device_, images[i])].push_back(i);
    }
    std::vector<Layer> layers(images.size());
    try {
        std::vector<ImageUpload> uploads;
        uploads.reserve(images.size());
        for (const auto& [shape, members] : by_shape) {
            for (size_t done = 0; done < members.size(); ++done) {
                const size_t i = members[done];
                layers[i] = add_layer(shape, members.size() - done);
                uploads.push_back({&images[i], layers[i].regions()});
            }
        }
        upload(device_, uploads);
    } catch (...) {
        for (const Layer& layer : layers) {
            if (layer.owner) {
                remove(layer);
            }
        }
        throw;
    }
    return layers;
}

bool ImageArrays::remove(const Layer& layer) {
    ArrayTexture& owner = *layer.owner;
    Bucket& bucket = buckets_[owner.shape];
    std::erase(bucket.not_full, layer.owner);
    owner.free_layers.release(layer.index);
    const bool emptied = owner.free_layers.end() == 0;
    if (emptied) {
        bytes_ -= owner.layers * owner.shape.bytes();
    } else {
        bucket.not_full.push_back(layer.owner);
    }
    if (--bucket.images == 0) {
        buckets_.erase(owner.shape);
    }
    return emptied;
}

std::shared_ptr<ImageArrays::ArrayTexture> ImageArrays::create_array(const StoredShape& shape, size_t wanted_layers) {
    constexpr uint64_t max_array_bytes = 256 << 20;
    const uint64_t most = std::clamp<uint64_t>(max_array_bytes / shape.bytes(), 1, max_layers_);
    const auto layers = static_cast<uint32_t>(std::min<uint64_t>(wanted_layers, most));
    const Texture texture = device_.create_texture(shape.texture("table images", layers));
    bytes_ += layers * shape.bytes();
    return std::make_shared<ArrayTexture>(ArrayTexture{shape, texture, layers, RangeAllocator(layers)});
}

ImageArrays::Layer ImageArrays::add_layer(const StoredShape& shape, size_t remaining) {
    Bucket& bucket = buckets_[shape];
    if (bucket.not_full.empty()) {
        // When images are added one by one, the array textures grow geometrically.
        bucket.not_full.push_back(create_array(shape, remaining > 1 ? remaining : 1 + bucket.images / 4));
    }
    const std::shared_ptr<ArrayTexture> owner = bucket.not_full.back();
    const uint32_t index = *owner->free_layers.allocate();
    if (owner->free_layers.largest_free_range() == 0) {
        bucket.not_full.pop_back();
    }
    ++bucket.images;
    return {owner, index};
}

}  // namespace bindery::gpu
