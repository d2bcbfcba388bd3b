// Which of wgpu-native's features and limits each capability needs, and asking for them.

#include "gpu/wgpu_native/features.h"

#include <wgpu.h>

#include <array>

#include "gpu/adapter_info.h"
#include "gpu/platform.h"

namespace bindery::gpu::platform {
namespace {

struct Need {
    bool Capabilities::* capability;
    uint32_t feature;
};

constexpr std::array needs{
    Need{&Capabilities::native_table, WGPUNativeFeature_TextureBindingArray},
    Need{&Capabilities::native_table, WGPUNativeFeature_PartiallyBoundBindingArray},
    Need{&Capabilities::native_table, WGPUNativeFeature_SampledTextureAndStorageBufferArrayNonUniformIndexing},
    Need{&Capabilities::heterogeneous_table, WGPUNativeFeature_BufferBindingArray},
    Need{&Capabilities::heterogeneous_table, WGPUNativeFeature_StorageResourceBindingArray},
    Need{&Capabilities::heterogeneous_table, WGPUNativeFeature_StorageTextureArrayNonUniformIndexing},
    Need{&Capabilities::atomics64, WGPUNativeFeature_ShaderInt64},
    Need{&Capabilities::atomics64, WGPUNativeFeature_ShaderInt64AtomicMinMax},
    Need{&Capabilities::atomics64, WGPUNativeFeature_ShaderInt64AtomicAllOps},
    Need{&Capabilities::timestamps, WGPUFeatureName_TimestampQuery},
    Need{&Capabilities::immediates, WGPUNativeFeature_Immediates},
    Need{&Capabilities::subgroups, WGPUNativeFeature_Subgroup},
};

/// WebGPU's limits with wgpu-native's chained to them.
struct AllLimits {
    AllLimits() { core.nextInChain = &native.chain; }
    AllLimits(const AllLimits&) = delete;
    AllLimits& operator=(const AllLimits&) = delete;

    WGPUNativeLimits native = WGPU_NATIVE_LIMITS_INIT;
    WGPULimits core = WGPU_LIMITS_INIT;
};

/// `Owner` is an adapter or a device.
template <class Owner>
Capabilities query(Owner owner, WGPUBool (*has)(Owner, WGPUFeatureName), WGPUStatus (*get_limits)(Owner, WGPULimits*)) {
    Capabilities can;
    for (const Need& need : needs) {
        can.*need.capability = true;
    }
    for (const Need& need : needs) {
        can.*need.capability &= has(owner, static_cast<WGPUFeatureName>(need.feature)) != 0;
    }
    AllLimits limits;
    get_limits(owner, &limits.core);
    constexpr uint32_t sampled = max_table_views + max_table_cubes + max_table_samplers;
    const uint32_t elements = limits.native.maxBindingArrayElementsPerShaderStage;
    can.native_table &=
        elements >= sampled && limits.native.maxBindingArraySamplerElementsPerShaderStage >= max_table_samplers;
    can.heterogeneous_table &= can.native_table && elements >= sampled + max_table_buffers + max_table_storage_textures;
    can.per_pixel_indices = can.native_table;
    can.immediates &= limits.core.maxImmediateSize > 0;
    return can;
}

}  // namespace

Capabilities capabilities_of(WGPUAdapter adapter) {
    return query(adapter, wgpuAdapterHasFeature, wgpuAdapterGetLimits);
}

Capabilities capabilities_of(WGPUDevice device) {
    return query(device, wgpuDeviceHasFeature, wgpuDeviceGetLimits);
}

void test_indices(const Device&, std::function<void()> done) {  // NOLINT(performance-unnecessary-value-param)
    done();  // the native table's features include non-uniform indexing
}

void request_device(WGPUAdapter adapter, const DeviceOptions& options, WGPUDeviceDescriptor desc,
                    const WGPURequestDeviceCallbackInfo& callback) {
    AllLimits limits;
    std::vector<WGPUFeatureName> features;
    if (options.limits == LimitSet::Best) {
        wgpuAdapterGetLimits(adapter, &limits.core);
        const Capabilities can = capabilities_of(adapter);
        for (const Need& need : needs) {
            if (can.*need.capability) {
                features.push_back(static_cast<WGPUFeatureName>(need.feature));
            }
        }
    }
    lower_storage_binding(limits.core, options);
    desc.requiredFeatureCount = features.size();
    desc.requiredFeatures = features.data();
    desc.requiredLimits = &limits.core;
    wgpuAdapterRequestDevice(adapter, &desc, callback);
}

}  // namespace bindery::gpu::platform
