#pragma once

#include <bindery/gpu/resource_table.h>

#include <memory>
#include <span>

#include "gpu/table/records.h"
#include "gpu/upload/upload.h"

namespace bindery::gpu {

/// The caller's texture, validated, with all defaults resolved.
struct TextureSource {
    TextureView view;  ///< A cube if `kind` says so, else a 2D array.
    WGPUTexture texture = nullptr;
    ViewDesc desc;
    uint32_t kind = slot_kind::texture_2d;
    uint32_t width = 0;
    uint32_t height = 0;
};

/// A table's back end. ResourceTable decides which slot is used when; this puts resources where shaders find them.
/// A call that throws changes nothing.
class TableStore {
public:
    explicit TableStore(Device device) : device_(std::move(device)) {}
    virtual ~TableStore() = default;

    virtual WGPUBindGroupLayout layout() const = 0;
    virtual std::string_view shader() const = 0;
    virtual uint64_t bytes() const = 0;
    virtual uint32_t capacity() const { return ResourceTable::size; }

    virtual void add_images(std::span<const Slot> slots, std::span<const ImageDesc> images) = 0;
    /// Where the levels of one of those images lie now.
    virtual std::vector<UploadRegion> image_regions(Slot slot) const = 0;
    virtual void add_texture(Slot slot, const TextureSource& source) = 0;
    virtual void add_sampler(Slot slot, const SamplerDesc& desc) = 0;
    /// These two are called only for a heterogeneous table.
    virtual void add_buffer(Slot, const BufferRange&) {}
    virtual void add_storage_texture(Slot, WGPUTexture) {}
    virtual void refresh(Slot) {}
    virtual void remove(Slot slot) = 0;

    /// Returns the group that holds the table. If there is none, a pass gets the table from `set_in`.
    virtual WGPUBindGroup commit() = 0;
    virtual void set_in(WGPUComputePassEncoder) const {}
    virtual void set_in(WGPURenderPassEncoder) const {}

protected:
    const Device& device() const { return device_; }

private:
    Device device_;
};

/// A table that is a bind group, in which shaders find each slot's resource through a record.
class GroupStore : public TableStore {
public:
    using TableStore::TableStore;

    WGPUBindGroup commit() final;

protected:
    /// Does the deferred work for all changes since the last commit.
    virtual void flush() {}
    virtual BindGroup create_group() = 0;
    /// Call when the group's resources have changed. It releases the old ones.
    void invalidate_group() { group_ = {}; }

    TableRecords& records() { return records_; }

private:
    TableRecords records_;
    BindGroup group_;
};

/// wgpu_native/ and standard/ each define this one.
std::unique_ptr<TableStore> make_native_store(const Device& device, bool heterogeneous);
std::unique_ptr<TableStore> make_arrays_store(const Device& device);

}  // namespace bindery::gpu
