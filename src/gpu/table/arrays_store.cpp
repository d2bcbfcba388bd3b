// The `arrays` table, for any WebGPU device: an atlas, and a directory of its tiles. shaders/table/arrays.wgsl reads
// them and describes the records.

#include <optional>
#include <set>
#include <unordered_map>

#include "gpu/table/store.h"
#include "gpu/table/tile_copier.h"
#include "gpu/upload/upload.h"

namespace bindery::gpu {
namespace {

constexpr uint32_t srgb_bit = 1 << 6;
constexpr uint32_t directory_shift = 7;
constexpr uint32_t directory_size = 1 << 23;  // as many records as a core storage binding holds

uint32_t sampler_mode(const SamplerDesc& desc) {
    const auto wrap = [](WGPUAddressMode mode) -> uint32_t {
        return mode == WGPUAddressMode_Repeat ? 0 : mode == WGPUAddressMode_MirrorRepeat ? 2 : 1;
    };
    const auto bit = [](bool set, uint32_t place) { return static_cast<uint32_t>(set) << place; };
    return wrap(desc.wrap_u) | wrap(desc.wrap_v) << 2 | bit(desc.mag != WGPUFilterMode_Linear, 4) |
           bit(desc.min != WGPUFilterMode_Linear, 5) | bit(desc.mip != WGPUMipmapFilterMode_Linear, 6) |
           bit(!desc.mipmaps, 7) | anisotropy_of(desc) << 8;
}

/// Throws for a format that eight bits a channel would spoil.
bool is_srgb(WGPUTextureFormat format) {
    switch (format) {
        case WGPUTextureFormat_RGBA8UnormSrgb:
        case WGPUTextureFormat_BGRA8UnormSrgb:
            return true;
        case WGPUTextureFormat_R8Unorm:
        case WGPUTextureFormat_RG8Unorm:
        case WGPUTextureFormat_RGBA8Unorm:
        case WGPUTextureFormat_BGRA8Unorm:
            return false;
        default:
            fail(ErrorCode::Unsupported,
                 "a texture has format {:#x}; the table's arrays back end takes R8, RG8, RGBA8 and BGRA8 unorm or sRGB",
                 static_cast<uint32_t>(format));
    }
}

class ArraysStore final : public GroupStore {
public:
    explicit ArraysStore(const Device& device) : GroupStore(device), atlas_(device) {
        const LayoutEntry pages = entry::texture(stage::all, {WGPUTextureViewDimension_2DArray});
        layout_ = device.layout("resource table",
                                {entry::read_only_storage(stage::all), pages, pages, entry::sampler(stage::all)});
    }

    WGPUBindGroupLayout layout() const override { return layout_; }
    std::string_view shader() const override { return "table/arrays.wgsl"; }
    uint64_t bytes() const override { return atlas_.bytes(); }

    void add_images(std::span<const Slot> slots, std::span<const ImageDesc> images) override {
        try {
            for (size_t i = 0; i < images.size(); ++i) {
                const StoredShape shape = stored_shape(device(), images[i]);
                add(slots[i], slot_kind::texture_2d, shape, shape.levels(), 1);
            }
            fit_atlas();
            std::vector<ImageUpload> uploads;
            uploads.reserve(images.size());
            for (size_t i = 0; i < images.size(); ++i) {
                uploads.push_back({&images[i], image_regions(slots[i])});
            }
            upload(device(), uploads);
        } catch (...) {
            for (const Slot slot : slots) {
                remove(slot);
            }
            throw;
        }
    }

    void add_texture(Slot slot, const TextureSource& source) override {
        ViewDesc layers = source.desc;
        layers.dimension = WGPUTextureViewDimension_2DArray;
        const Source own{device().create_view(source.texture, layers), is_srgb(layers.format),
                         source.kind == slot_kind::cube};
        add(slot, source.kind, {source.width, source.height, own.srgb}, layers.levels, layers.layers).source = own;
        dirty_.insert(slot.index);
    }

    void add_sampler(Slot slot, const SamplerDesc& desc) override {
        records().set_head(slot.index, {slot_kind::sampler, sampler_mode(desc)});
    }

    void refresh(Slot slot) override {
        if (const auto held = slots_.find(slot.index); held != slots_.end() && held->second.source) {
            dirty_.insert(slot.index);
        }
    }

    void remove(Slot slot) override {
        records().set_head(slot.index, {});
        dirty_.erase(slot.index);
        if (const auto node = slots_.extract(slot.index)) {
            atlas_.release(node.mapped().tiles);
            directory_.release(node.mapped().first_entry, node.mapped().entries);
        }
    }

private:
    struct Source {
        TextureView layers;
        bool srgb = false;
        bool cube = false;
    };
    struct SlotData {
        std::vector<Tile> tiles;
        uint32_t first_entry = 0;
        uint32_t entries = 0;
        std::optional<Source> source;  ///< For the caller's own texture.
    };

    SlotData& add(Slot slot, uint32_t kind, const StoredShape& shape, uint32_t levels, uint32_t layers) {
        std::vector<Tile> tiles = atlas_.allocate(shape.width, shape.height, levels, layers);
        const auto entries = static_cast<uint32_t>(1 + levels * layers + tiles.size());
        const std::optional<uint32_t> first = directory_.allocate(entries);
        if (!first) {
            atlas_.release(tiles);
            fail(ErrorCode::LimitExceeded, "the table's images have more than {} levels and tiles", directory_size);
        }
        records().set_head(slot.index, {kind | (shape.srgb ? srgb_bit : 0) | *first << directory_shift,
                                        pack16(shape.width, shape.height)});
        records().set_body(*first, {levels, layers});
        uint32_t level_entry = *first + 1;
        uint32_t tile_entry = level_entry + levels * layers;
        for (const Tile& tile : tiles) {
            if (tile.x < 0 && tile.y < 0) {
                const uint32_t columns = divide_up(level_size(shape.width, tile.level), Atlas::tile_size);
                records().set_body(level_entry++, {tile_entry, columns});
            }
            records().set_body(tile_entry++, {pack16(tile.cell.x + 1, tile.cell.y + 1), tile.cell.page});
        }
        return slots_[slot.index] = {std::move(tiles), *first, entries};
    }

    std::vector<UploadRegion> image_regions(Slot slot) const override {
        const std::vector<Tile>& tiles = slots_.at(slot.index).tiles;
        std::vector<UploadRegion> regions;
        regions.reserve(tiles.size());
        for (const auto& [layer, level, x, y, height, cell] : tiles) {
            regions.push_back(
                {level, x, y, height, {atlas_.texture(), cell.x, cell.y, cell.width, cell.height, 0, cell.page}});
        }
        return regions;
    }

    void fit_atlas() {
        if (atlas_.fit()) {
            invalidate_group();
        }
    }

    void flush() override {
        fit_atlas();
        if (dirty_.empty()) {
            return;
        }
        std::vector<TileCopy> copies;
        for (const uint32_t index : dirty_) {
            const SlotData& held = slots_.at(index);
            for (const Tile& tile : held.tiles) {
                copies.push_back({held.source->layers, held.source->srgb, held.source->cube, tile});
            }
        }
        if (!copier_) {
            copier_.emplace(device());
        }
        copier_->copy(std::move(copies), atlas_);
        dirty_.clear();
    }

    BindGroup create_group() override {
        Texture pages = atlas_.texture();
        if (pages == nullptr) {
            pages = device().create_texture({.label = "empty table", .view_format = Atlas::format(true)});
        }
        const auto view = [&](bool srgb) {
            return device().create_view(pages,
                                        {.dimension = WGPUTextureViewDimension_2DArray, .format = Atlas::format(srgb)});
        };
        WGPUSampler bilinear = device().sampler({WGPUAddressMode_ClampToEdge, WGPUAddressMode_ClampToEdge});
        return device().create_group(layout_, {records().buffer(), view(false), view(true), bilinear});
    }

    WGPUBindGroupLayout layout_ = nullptr;
    Atlas atlas_;
    RangeAllocator directory_{directory_size};
    std::unordered_map<uint32_t, SlotData> slots_;
    std::set<uint32_t> dirty_;  // slots whose textures have yet to be copied
    std::optional<TileCopier> copier_;
};

}  // namespace

std::unique_ptr<TableStore> make_arrays_store(const Device& device) {
    return std::make_unique<ArraysStore>(device);
}

}  // namespace bindery::gpu
