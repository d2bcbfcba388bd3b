#pragma once

#include <bindery/gpu/device.h>
#include <bindery/gpu/image_upload.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

namespace bindery::gpu {

class TableStore;

/// Auto is Native on a device with `Capabilities::per_pixel_indices`, and else Arrays.
enum class TableBackend { Auto, Native, Arrays };

struct TableDesc {
    TableBackend backend = TableBackend::Auto;  ///< A forced one that the device lacks is ErrorCode::Unsupported.
    /// Also holds storage buffers and storage textures. Needs `Capabilities::heterogeneous_table`.
    bool heterogeneous = false;
};

/// A place in a table. Shaders take `index`, which fits 16 bits. Resources of all kinds share one range of indices.
struct Slot {
    uint32_t index = 0;

    bool operator==(const Slot&) const = default;
};

/// The caller's own filterable colour texture, seen as 2D, 2DArray or Cube. It needs TextureBinding usage. The
/// table holds a reference; remove it before calling `wgpuTextureDestroy`.
struct SampledTexture {
    WGPUTexture texture = nullptr;
    ViewDesc view;
};

/// The top level of an RGBA8Unorm texture with StorageBinding usage, for shaders to write.
struct StorageTexture {
    WGPUTexture texture = nullptr;
};

/// Words for shaders to read and write.
struct StorageBuffer {
    BufferRange range;
};

using TableResource = std::variant<SampledTexture, ImageDesc, SamplerDesc, StorageBuffer, StorageTexture>;

/// Resources that shaders reach by index, with the semantics of WebGPU's GPUResourceTable. It takes group 3. With
/// `shader()` among a module's files, these are valid in any stage and in non-uniform control flow:
///
///     tableSampleGrad(texture: u32, sampler: u32, uv: vec2f, ddx: vec2f, ddy: vec2f) -> vec4f
///     tableSampleLevel(texture, sampler, uv, level: f32) -> vec4f
///     tableSampleArrayGrad(texture, sampler, uv, layer: u32, ddx, ddy), tableSampleArrayLevel(.., uv, layer, level)
///     tableSampleCubeGrad(texture, sampler, direction: vec3f, ddx, ddy), tableSampleCubeLevel(.., direction, level)
///     tableDimensions(texture) -> vec2u
///     tableHas(slot) -> bool, tableHasKind(slot, TABLE_2D | TABLE_ARRAY | TABLE_CUBE | TABLE_SAMPLER) -> bool
///
/// An empty, out-of-range or wrongly typed slot reads as 1x1 opaque black, or as the default SamplerDesc. Changes
/// take effect from the next `Pass::set_table`, and should be made between submissions. The table belongs to the thread
/// that submits, but any thread may call `backend`, `layout` and `shader` at any time.
class ResourceTable {
public:
    static constexpr uint32_t size = 65536;
    static constexpr uint32_t group_index = 3;

    explicit ResourceTable(const Device& device, const TableDesc& desc = {});
    ResourceTable(ResourceTable&&) noexcept;
    ResourceTable& operator=(ResourceTable&&) noexcept;
    ~ResourceTable();

    /// Never Auto.
    TableBackend backend() const;
    /// For group 3 of `Device::pipeline_layout`. With a real GPUResourceTable it stands for `usesResourceTable`, and is
    /// of no use anywhere else.
    WGPUBindGroupLayout layout() const;
    /// The name of the file, in every ShaderLibrary, that defines the `table...` functions for this table.
    std::string_view shader() const;
    /// The number of slots: `size`, less two that the kit keeps in a real GPUResourceTable.
    uint32_t capacity() const;

    /// Takes the lowest free slot; ErrorCode::LimitExceeded if there is none. Equal samplers share a slot, which stays
    /// until it has been removed as often as it was inserted.
    Slot insert(const TableResource& resource);
    /// Many images at once, on all cores: far faster than one by one. If it throws, none is inserted.
    std::vector<Slot> insert(std::span<const ImageDesc> images);
    /// Fills a free slot of the caller's choice.
    void update(Slot slot, const TableResource& resource);
    /// Empties a slot, which is free again once the work submitted so far has finished.
    void remove(Slot slot);
    /// Call this after submitting a change to a SampledTexture's texels: the `arrays` back end holds a copy.
    void refresh(Slot slot);
    bool has(Slot slot) const;

    /// The GPU memory that the table has allocated for texels.
    uint64_t bytes() const;

    /// Brings changes to the GPU, with one rebuild at most, and returns the group that `Pass::set_table` sets. A real
    /// GPUResourceTable has neither, and gives null.
    WGPUBindGroup commit();

private:
    friend class ImageEditor;
    friend class Pass;
    const std::shared_ptr<TableStore>& store() const;

    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace bindery::gpu
