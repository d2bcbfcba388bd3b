// The `native` table on wgpu-native: partially bound binding arrays. See shaders/table/binding_arrays.wgsl.

#include <wgpu.h>

#include <unordered_map>

#include "gpu/groups.h"
#include "gpu/table/image_arrays.h"
#include "gpu/table/store.h"
#include "gpu/upload/upload.h"
#include "gpu/wgpu_native/binding_array.h"
#include "gpu/wgpu_native/features.h"

namespace bindery::gpu {
namespace {

using ElementRef = std::shared_ptr<const uint32_t>;

LayoutEntry array_of(uint32_t count, LayoutEntry entry) {
    entry.count = count;
    return entry;
}

WGPUBindGroupLayout make_layout(const Device& device, bool heterogeneous) {
    std::vector entries{
        entry::read_only_storage(stage::all),
        array_of(platform::max_table_views, entry::texture(stage::all, {WGPUTextureViewDimension_2DArray})),
        array_of(platform::max_table_cubes, entry::texture(stage::all, {WGPUTextureViewDimension_Cube})),
        array_of(platform::max_table_samplers, entry::sampler(stage::all))};
    if (heterogeneous) {
        constexpr WGPUShaderStage writers = stage::fragment | stage::compute;
        entries.push_back(array_of(platform::max_table_buffers, entry::storage(writers)));
        entries.push_back(array_of(platform::max_table_storage_textures, entry::storage_texture(writers)));
    }
    return device.layout("resource table", entries);
}

/// A pass costs CPU time for every view in the table, so each array texture of stored images has only one.
class NativeStore final : public GroupStore {
public:
    NativeStore(const Device& device, bool heterogeneous)
        : GroupStore(device),
          heterogeneous_(heterogeneous),
          layout_(make_layout(device, heterogeneous)),
          images_(device) {}

    WGPUBindGroupLayout layout() const override { return layout_; }
    std::string_view shader() const override {
        if (device().adapter().is_cpu) {
            return heterogeneous_ ? "table/heterogeneous_cpu.wgsl" : "table/native_cpu.wgsl";
        }
        return heterogeneous_ ? "table/heterogeneous.wgsl" : "table/native.wgsl";
    }
    uint64_t bytes() const override { return images_.bytes(); }

    std::vector<UploadRegion> image_regions(Slot slot) const override { return slots_.at(slot.index).layer.regions(); }

    void add_images(std::span<const Slot> slots, std::span<const ImageDesc> images) override {
        const std::vector<ImageArrays::Layer> layers = images_.add(images);
        for (size_t i = 0; i < slots.size(); ++i) {
            slots_[slots[i].index] = {nullptr, layers[i]};
        }
        try {
            for (size_t i = 0; i < slots.size(); ++i) {
                record_layer(slots[i], layers[i]);
            }
        } catch (...) {
            for (const Slot slot : slots) {
                remove(slot);
            }
            throw;
        }
    }

    void add_texture(Slot slot, const TextureSource& source) override {
        auto& array = source.kind == slot_kind::cube ? cubes_ : views_;
        hold(slot, {source.kind, pack16(source.width, source.height)}, array.add(source.view));
    }

    void add_sampler(Slot slot, const SamplerDesc& desc) override {
        SamplerDesc bound = desc;
        if (device().adapter().is_cpu) {
            bound.anisotropy = 1;  // native_cpu.wgsl takes the taps itself
        }
        hold(slot, {slot_kind::sampler, anisotropy_of(desc)}, samplers_.add(device().sampler(bound)));
    }

    void add_buffer(Slot slot, const BufferRange& range) override {
        // wgpu-native gives all of an array's buffers one offset and size. So each is bound whole, and the shader keeps
        // to the range.
        check_buffer_binding(device().limits(), range.buffer, BindingKind::Storage, "the buffer to insert");
        const uint64_t size = size_of(range, "the range to insert");
        if (range.offset % 4 != 0 || size % 4 != 0) {
            fail(ErrorCode::Validation, "the range to insert takes {} bytes from byte {}; expected multiples of 4",
                 size, range.offset);
        }
        hold(slot, {slot_kind::buffer, static_cast<uint32_t>(size / 4)},
             buffers_.add(OwnedBuffer::retain(range.buffer)), range.offset / 4);
    }

    void add_storage_texture(Slot slot, WGPUTexture texture) override {
        const TextureView view = device().create_view(texture, {.levels = 1, .layers = 1});
        // A wrong usage or format should fail this insert rather than the next rebuild.
        device().create_group(device().layout("table storage texture", {entry::storage_texture(stage::compute)}),
                              {view});
        hold(slot, {slot_kind::storage_texture, pack16(wgpuTextureGetWidth(texture), wgpuTextureGetHeight(texture))},
             storage_textures_.add(view));
    }

    void remove(Slot slot) override {
        const auto node = slots_.extract(slot.index);
        if (!node) {
            return;
        }
        records().set_head(slot.index, {});
        const ImageArrays::Layer& layer = node.mapped().layer;
        if (!layer.owner || images_.remove(layer)) {
            invalidate_group();
        }
    }

private:
    struct SlotData {
        ElementRef element;
        ImageArrays::Layer layer;  ///< Used instead of `element` for a stored image.
    };

    void hold(Slot slot, RecordHalf head, ElementRef element, uint32_t start = 0) {
        records().set_head(slot.index, head);
        records().set_body(slot.index, {*element, start});
        slots_[slot.index] = {std::move(element)};
        invalidate_group();
    }

    void record_layer(Slot slot, const ImageArrays::Layer& layer) {
        ImageArrays::ArrayTexture& owner = *layer.owner;
        if (!owner.element) {
            owner.element = views_.add(device().create_view(owner.texture, {WGPUTextureViewDimension_2DArray}));
            invalidate_group();
        }
        records().set_head(slot.index, {slot_kind::texture_2d, pack16(owner.shape.width, owner.shape.height)});
        records().set_body(slot.index, {*owner.element, layer.index});
    }

    void create_defaults() {
        constexpr uint32_t faces = 6;
        const Texture black = device().create_texture({.label = "table default", .layers = faces});
        const ImageDesc image{1, 1, false, [](std::span<std::byte> texel) {
                                  std::ranges::fill(texel, std::byte{0});
                                  texel.back() = std::byte{255};
                              }};
        std::vector<ImageUpload> uploads;
        uploads.reserve(faces);
        for (uint32_t face = 0; face < faces; ++face) {
            uploads.push_back({&image, layer_regions({1, 1}, black, face)});
        }
        upload(device(), uploads);
        if (heterogeneous_) {
            spare_buffer_ = device().create_buffer({.label = "table default", .size = 4});
            spare_storage_ = device().create_view(
                device().create_texture({.label = "table default", .usage = WGPUTextureUsage_StorageBinding}));
        }
        black_cube_ = device().create_view(black, {WGPUTextureViewDimension_Cube});
        black_ = device().create_view(black, {WGPUTextureViewDimension_2DArray});
    }

    BindGroup create_group() override {
        if (black_ == nullptr) {
            create_defaults();
        }
        const auto views = views_.elements(black_);
        const auto cubes = cubes_.elements(black_cube_);
        const auto samplers = samplers_.elements(device().sampler({}));
        const auto buffers = buffers_.elements(spare_buffer_);
        const auto storage = storage_textures_.elements(spare_storage_);
        std::vector<WGPUBindGroupEntryExtras> arrays{{.textureViews = views.data(), .textureViewCount = views.size()},
                                                     {.textureViews = cubes.data(), .textureViewCount = cubes.size()},
                                                     {.samplers = samplers.data(), .samplerCount = samplers.size()}};
        if (heterogeneous_) {
            arrays.push_back({.buffers = buffers.data(), .bufferCount = buffers.size()});
            arrays.push_back({.textureViews = storage.data(), .textureViewCount = storage.size()});
        }
        std::vector<WGPUBindGroupEntry> entries{{.buffer = records().buffer(), .size = WGPU_WHOLE_SIZE}};
        for (WGPUBindGroupEntryExtras& array : arrays) {
            array.chain.sType = static_cast<WGPUSType>(WGPUSType_BindGroupEntryExtras);
            entries.push_back({.nextInChain = &array.chain, .binding = static_cast<uint32_t>(entries.size())});
        }
        return create_raw_group(device().state(), "resource table", layout_, entries);
    }

    const bool heterogeneous_;
    WGPUBindGroupLayout layout_;
    TextureView black_;
    TextureView black_cube_;
    Buffer spare_buffer_;
    TextureView spare_storage_;

    BindingArray<WGPUTextureView> views_{"distinct textures", platform::max_table_views};
    BindingArray<WGPUTextureView> cubes_{"cube textures", platform::max_table_cubes};
    BindingArray<WGPUSampler> samplers_{"samplers", platform::max_table_samplers};
    BindingArray<WGPUBuffer> buffers_{"storage buffers", platform::max_table_buffers};
    BindingArray<WGPUTextureView> storage_textures_{"storage textures", platform::max_table_storage_textures};

    // Declared after the arrays, which their ElementRefs use when they are destroyed.
    ImageArrays images_;
    std::unordered_map<uint32_t, SlotData> slots_;
};

}  // namespace

std::unique_ptr<TableStore> make_native_store(const Device& device, bool heterogeneous) {
    return std::make_unique<NativeStore>(device, heterogeneous);
}

}  // namespace bindery::gpu
