// The `native` table on a real GPUResourceTable. A slot here is the same slot there. See shaders/table/slots.wgsl.

#include <unordered_map>

#include "gpu/device_state.h"
#include "gpu/standard/resource_table_api.h"
#include "gpu/table/image_arrays.h"
#include "gpu/table/store.h"

namespace bindery::gpu {
namespace {

// The table replaces group 3, so the other resources that its shaders need are in its last slots.
constexpr Slot anisotropy_slot{ResourceTable::size - 2};
constexpr Slot default_sampler_slot{ResourceTable::size - 1};

constexpr WGPUPipelineLayoutResourceTable uses_table{.chain = {.sType = WGPUSType_PipelineLayoutResourceTable},
                                                     .usesResourceTable = 1};

class ResourceTableStore final : public TableStore {
public:
    explicit ResourceTableStore(const Device& device)
        : TableStore(device),
          uses_waterfall_(device.state().needs_waterfall_loop),
          layout_(device.state().layouts.placeholder_for(uses_table.chain)),
          // Lavapipe compiles code for the view of each layer, but only once for separate textures of one size.
          images_(device, device.adapter().is_cpu ? 1 : ~0U) {
        // Always the largest size: SwiftShader crashes on a smaller table.
        const WGPUResourceTableDescriptor desc{.label = to_wgpu("resource table"), .size = ResourceTable::size};
        ErrorScope scope(device.state().errors);
        table_ = decltype(table_)(wgpuDeviceCreateResourceTable(device.raw(), &desc));
        scope.check("resource table");
        put(default_sampler_slot, {.sampler = device.sampler({})});
    }

    ~ResourceTableStore() override {
        // Dawn crashes when a table is deleted after its device was destroyed, so this one is kept for ever.
        if (device().state().errors.is_destroyed()) {
            wgpuResourceTableAddRef(table_);
        }
    }

    WGPUBindGroupLayout layout() const override { return layout_; }
    std::string_view shader() const override {
        return uses_waterfall_ ? "table/slots_waterfall.wgsl" : "table/slots_direct.wgsl";
    }
    uint64_t bytes() const override { return images_.bytes(); }
    uint32_t capacity() const override { return anisotropy_slot.index; }

    std::vector<UploadRegion> image_regions(Slot slot) const override { return layers_.at(slot.index).regions(); }

    void add_images(std::span<const Slot> slots, std::span<const ImageDesc> images) override {
        const std::vector<ImageArrays::Layer> layers = images_.add(images);
        // A slot that is cleared cannot be reused until submitted work finishes, so the table is changed last.
        size_t placed = 0;
        try {
            std::vector<TextureView> views;
            views.reserve(layers.size());
            for (const auto& [owner, index] : layers) {
                views.push_back(view_of(owner->texture, {.first_layer = index, .layers = 1}));
            }
            for (; placed < slots.size(); ++placed) {
                put(slots[placed], {.textureView = views[placed]});
            }
        } catch (...) {
            for (const Slot slot : slots.first(placed)) {
                wgpuResourceTableRemove(table_, slot.index);
            }
            for (const ImageArrays::Layer& layer : layers) {
                images_.remove(layer);
            }
            throw;
        }
        for (size_t i = 0; i < slots.size(); ++i) {
            layers_[slots[i].index] = layers[i];
        }
    }

    void add_texture(Slot slot, const TextureSource& source) override {
        ViewDesc desc = source.desc;
        if (source.kind == slot_kind::texture_2d) {
            desc.dimension = WGPUTextureViewDimension_2D;
        }
        put(slot, {.textureView = view_of(source.texture, desc)});
    }

    void add_sampler(Slot slot, const SamplerDesc& desc) override {
        SamplerDesc bound = desc;
        if (uses_waterfall_) {
            store_anisotropy(slot, anisotropy_of(desc));
            bound.anisotropy = 1;
        }
        put(slot, {.sampler = device().sampler(bound)});
    }

    void remove(Slot slot) override {
        wgpuResourceTableRemove(table_, slot.index);
        if (const auto node = layers_.extract(slot.index)) {
            images_.remove(node.mapped());
        }
    }

    WGPUBindGroup commit() override { return nullptr; }
    void set_in(WGPUComputePassEncoder pass) const override { wgpuComputePassEncoderSetResourceTable(pass, table_); }
    void set_in(WGPURenderPassEncoder pass) const override { wgpuRenderPassEncoderSetResourceTable(pass, table_); }

private:
    /// The table refuses a view that has any other usage.
    TextureView view_of(WGPUTexture texture, ViewDesc desc) const {
        desc.usage = WGPUTextureUsage_TextureBinding;
        return device().create_view(texture, desc);
    }

    void put(Slot slot, const WGPUBindingResource& resource) {
        ErrorScope scope(device().state().errors);
        const WGPUStatus status = wgpuResourceTableUpdate(table_, slot.index, &resource);
        const std::optional<Error> error = scope.finish();
        if (error && status == WGPUStatus_Success) {
            wgpuResourceTableRemove(table_, slot.index);  // a refused resource still occupies its slot
        }
        if (error) {
            fail(error->code(), "slot {}: {}", slot.index, error->cause());
        }
        if (status != WGPUStatus_Success) {
            fail(ErrorCode::InvalidArgument, "slot {} is still in use by submitted work", slot.index);
        }
    }

    /// A shader cannot ask a sampler for its anisotropy, so a texture has a texel for each slot.
    void store_anisotropy(Slot slot, uint8_t anisotropy) {
        constexpr uint32_t side = 256;
        if (anisotropies_ == nullptr) {
            const Texture texture = device().create_texture(
                {.label = "table anisotropy", .width = side, .height = side, .format = WGPUTextureFormat_R8Uint});
            put(anisotropy_slot, {.textureView = view_of(texture, {})});
            anisotropies_ = texture;
        }
        device().write(anisotropies_, {slot.index % side, slot.index / side, 1, 1},
                       std::as_bytes(std::span(&anisotropy, 1)));
    }

    const bool uses_waterfall_;
    WGPUBindGroupLayout layout_;
    BINDERY_HANDLE(ResourceTable) table_;
    Texture anisotropies_;
    ImageArrays images_;
    std::unordered_map<uint32_t, ImageArrays::Layer> layers_;
};

}  // namespace

std::unique_ptr<TableStore> make_native_store(const Device& device, bool) {
    return std::make_unique<ResourceTableStore>(device);
}

}  // namespace bindery::gpu
