#pragma once

#include <bindery/gpu/handle.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bindery::gpu {

enum class LimitSet {
    Best,  ///< All that the adapter offers and Bindery can use.
    Core,  ///< WebGPU's default limits and no optional feature.
};

struct DeviceOptions {
    LimitSet limits = LimitSet::Best;
    std::optional<uint32_t> adapter;  ///< An index into `Device::adapters()`. By default, the best.
    /// Lowers the size of a storage binding, to bound memory or to try out what a small device would do.
    std::optional<uint64_t> max_storage_binding;
};

/// What a device can do beyond core WebGPU.
struct Capabilities {
    bool native_table = false;
    bool heterogeneous_table = false;
    bool atomics64 = false;  ///< `atomic<u64>` in storage buffers, with every operation.
    bool timestamps = false;
    bool immediates = false;
};

struct AdapterInfo {
    std::string name;
    std::string driver;
    std::string backend;
    bool is_cpu = false;
    Capabilities capabilities;
};

/// Totals since the device was made. Subtract two readings to measure a frame.
struct Counters {
    uint64_t draws = 0;  ///< Draw and dispatch calls.
    uint64_t bind_groups_created = 0;
    uint64_t bind_group_sets = 0;
    uint64_t upload_bytes = 0;
};

struct BufferDesc {
    std::string_view label;
    uint64_t size = 0;
    WGPUBufferUsage usage = WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst;
};

struct TextureDesc {
    std::string_view label;
    uint32_t width = 1;
    uint32_t height = 1;
    uint32_t layers = 1;
    uint32_t levels = 1;
    uint32_t samples = 1;
    WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;
    WGPUTextureUsage usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst;
};

struct ViewDesc {
    WGPUTextureViewDimension dimension = WGPUTextureViewDimension_2D;
    uint32_t first_level = 0;
    uint32_t levels = WGPU_MIP_LEVEL_COUNT_UNDEFINED;
    uint32_t first_layer = 0;
    uint32_t layers = WGPU_ARRAY_LAYER_COUNT_UNDEFINED;
};

struct SamplerDesc {
    WGPUAddressMode wrap_u = WGPUAddressMode_Repeat;
    WGPUAddressMode wrap_v = WGPUAddressMode_Repeat;
    WGPUFilterMode mag = WGPUFilterMode_Linear;
    WGPUFilterMode min = WGPUFilterMode_Linear;
    WGPUMipmapFilterMode mip = WGPUMipmapFilterMode_Linear;
    bool mipmaps = true;      ///< Without them only the top level is read; `min` still applies.
    uint16_t anisotropy = 1;  ///< Above 1, all three filters must be linear.

    bool operator==(const SamplerDesc&) const = default;
};

/// A WebGPU device with the caches that its users share. Copies are the same device. Any thread may make resources,
/// layouts, shaders and pipelines and write to the queue; one thread at a time records and submits commands.
/// Failures throw bindery::Error.
class Device {
public:
    /// Takes the best GPU, or else a CPU driver, and waits for it.
    static Device create(const DeviceOptions& options = {});
    /// Best first.
    static std::vector<AdapterInfo> adapters();

    WGPUDevice raw() const;
    WGPUQueue queue() const;
    const AdapterInfo& adapter() const;
    const WGPULimits& limits() const;
    const Capabilities& capabilities() const;
    Counters counters() const;

    Buffer create_buffer(const BufferDesc& desc) const;
    Texture create_texture(const TextureDesc& desc) const;
    TextureView create_view(WGPUTexture texture, const ViewDesc& desc = {}) const;
    /// Equal descriptions give the same sampler, which lives as long as the device.
    WGPUSampler sampler(const SamplerDesc& desc) const;

    /// Takes effect before the next submission. The offset and the size are multiples of four.
    void write(WGPUBuffer buffer, uint64_t offset, std::span<const std::byte> bytes) const;
    /// Fills the top level of the first layer with tightly packed rows.
    void write(WGPUTexture texture, std::span<const std::byte> texels) const;

    /// Runs the callbacks of finished work and throws any error that the device has reported. Never waits.
    void poll() const;
    /// The same, after waiting for all submitted work.
    void wait() const;

private:
    struct Impl;
    std::shared_ptr<Impl> impl_;
};

}  // namespace bindery::gpu
