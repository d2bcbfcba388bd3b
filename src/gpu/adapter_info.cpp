#include "gpu/adapter_info.h"

#include "gpu/support.h"

namespace bindery::gpu {
namespace {

std::string_view name_of(WGPUBackendType backend) {
    switch (backend) {
        case WGPUBackendType_Vulkan:
            return "Vulkan";
        case WGPUBackendType_Metal:
            return "Metal";
        case WGPUBackendType_D3D12:
            return "Direct3D 12";
        case WGPUBackendType_WebGPU:
            return "WebGPU";
        default:
            return "unknown";
    }
}

}  // namespace

AdapterInfo adapter_info(WGPUAdapter adapter, const Capabilities& capabilities) {
    WGPUAdapterInfo raw{};
    wgpuAdapterGetInfo(adapter, &raw);
    AdapterInfo info{.name = std::string(from_wgpu(raw.device)),
                     .driver = text("{} {}", from_wgpu(raw.vendor), from_wgpu(raw.description)),
                     .backend = std::string(name_of(raw.backendType)),
                     .is_cpu = raw.adapterType == WGPUAdapterType_CPU,
                     .capabilities = capabilities};
    wgpuAdapterInfoFreeMembers(raw);
    return info;
}

void lower_storage_binding(WGPULimits& limits, const DeviceOptions& options) {
    if (options.max_storage_binding) {
        constexpr uint64_t core_binding_size = 128 << 20;
        uint64_t& size = limits.maxStorageBufferBindingSize;
        size = std::min(*options.max_storage_binding, options.limits == LimitSet::Best ? size : core_binding_size);
    }
}

}  // namespace bindery::gpu
