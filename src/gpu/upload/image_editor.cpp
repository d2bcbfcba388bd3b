#include "gpu/upload/image_editor.h"

#include "gpu/device_state.h"
#include "gpu/table/store.h"

namespace bindery::gpu {
namespace {

/// Along one axis: `count` texels from `from` in a level, which go to `to` in a region.
struct Overlap {
    uint32_t from;
    uint32_t to;
    uint32_t count;
};

/// A region that reaches past the level's edge wraps round, so it may hold a texel twice.
std::vector<Overlap> overlaps(uint32_t changed, uint32_t changed_count, int64_t region, int64_t region_count,
                              int64_t level_size) {
    std::vector<Overlap> found;
    for (const int64_t shift : {-level_size, int64_t{0}, level_size}) {
        const int64_t first = std::max(changed + shift, region);
        const int64_t end = std::min(changed + shift + changed_count, region + region_count);
        if (first < end) {
            found.push_back({static_cast<uint32_t>(first - shift), static_cast<uint32_t>(first - region),
                             static_cast<uint32_t>(end - first)});
        }
    }
    return found;
}

}  // namespace

ImageEditor::ImageEditor(Device device, ImageDesc image) : device_(std::move(device)), image_(std::move(image)) {}

void ImageEditor::update(std::span<const uint8_t> texels, const TexelRect& changed, const ResourceTable& table,
                         Slot slot) {
    update(texels, changed, table.store()->image_regions(slot));
}

void ImageEditor::update(std::span<const uint8_t> texels, const TexelRect& changed, const UploadedImage& texture) {
    update(texels, changed, layer_regions(stored_shape(device_, image_), texture.texture, 0));
}

void ImageEditor::update(std::span<const uint8_t> texels, TexelRect changed, std::span<const UploadRegion> regions) {
    if (chain_.empty()) {
        chain_.resize(chain_bytes(image_.width, image_.height));
        changed = {0, 0, image_.width, image_.height};
    }
    MipLevel level{chain_.data(), image_.width, image_.height};
    update_mipmaps(level, texels, changed, image_);
    const uint32_t levels = level_count(image_.width, image_.height);
    const uint32_t dropped = levels - stored_shape(device_, image_).levels();
    for (uint32_t index = 0; index < levels; ++index, changed = footprint(level, changed), level = level.next()) {
        for (const UploadRegion& region : regions) {
            if (region.level + dropped == index) {
                send(level, changed, region);
            }
        }
    }
}

void ImageEditor::send(const MipLevel& level, const TexelRect& changed, const UploadRegion& region) const {
    DeviceState& state = device_.state();
    for (const Overlap& rows : overlaps(changed.y, changed.height, region.y, region.height, level.height)) {
        for (const Overlap& columns : overlaps(changed.x, changed.width, region.x, region.to.width, level.width)) {
            const WGPUTexelCopyTextureInfo target{
                .texture = region.to.texture,
                .mipLevel = region.to.level,
                .origin = {region.to.x + columns.to, region.to.y + rows.to, region.to.first_layer},
                .aspect = WGPUTextureAspect_All};
            const WGPUTexelCopyBufferLayout layout{.bytesPerRow = 4 * level.width, .rowsPerImage = rows.count};
            const WGPUExtent3D size{columns.count, rows.count, 1};
            const size_t row_bytes = size_t{4} * columns.count;
            const auto reserved = state.memory.reserve(align_up(row_bytes, size_t{row_alignment}) * rows.count);
            ErrorScope scope(state.errors);
            wgpuQueueWriteTexture(device_.queue(), &target, level.at(columns.from, rows.from),
                                  level.row_bytes() * (rows.count - 1) + row_bytes, &layout, &size);
            scope.check("updating an image");
            count(state.counters.uploads);
            count(state.counters.upload_bytes, row_bytes * rows.count);
        }
    }
}

}  // namespace bindery::gpu
