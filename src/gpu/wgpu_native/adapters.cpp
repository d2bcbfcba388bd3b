// Finding drivers through wgpu-native.

#include <wgpu.h>

#include <algorithm>
#include <map>

#include "gpu/platform.h"
#include "gpu/wgpu_native/features.h"
#include "gpu/wgpu_native/vulkan_setup.h"

namespace bindery::gpu::platform {
namespace {

std::string_view name_of(WGPUBackendType backend) {
    switch (backend) {
        case WGPUBackendType_Vulkan:
            return "Vulkan";
        case WGPUBackendType_Metal:
            return "Metal";
        case WGPUBackendType_D3D12:
            return "Direct3D 12";
        default:
            return "unknown";
    }
}

/// Lower is better: discrete, integrated, unknown (such as a virtual GPU), CPU.
int rank_of(WGPUAdapterType type) {
    return type == WGPUAdapterType_CPU ? WGPUAdapterType_Unknown + 1 : type;
}

std::vector<Adapter> enumerate() {
    // Probing OpenGL is slow, and no flag means no debug layers and no pass that validates indirect calls.
    WGPUInstanceExtras extras{.chain = {.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras)},
                              .backends = WGPUInstanceBackend_Primary,
                              .flags = WGPUInstanceFlag_DiscardHalLabels};
    const WGPUInstanceDescriptor desc{.nextInChain = &extras.chain};
    const BINDERY_HANDLE(Instance) instance(wgpuCreateInstance(&desc));
    std::vector<WGPUAdapter> found(wgpuInstanceEnumerateAdapters(instance, nullptr, nullptr));
    if (!found.empty()) {
        wgpuInstanceEnumerateAdapters(instance, nullptr, found.data());
    }

    std::multimap<int, Adapter> ranked;
    for (WGPUAdapter raw : found) {
        WGPUAdapterInfo info{};
        wgpuAdapterGetInfo(raw, &info);
        ranked.emplace(rank_of(info.adapterType),
                       Adapter{decltype(Adapter::handle)(raw),
                               {.name = std::string(from_wgpu(info.device)),
                                .driver = text("{} {}", from_wgpu(info.vendor), from_wgpu(info.description)),
                                .backend = std::string(name_of(info.backendType)),
                                .is_cpu = info.adapterType == WGPUAdapterType_CPU,
                                .capabilities = capabilities_of(raw)},
                               instance});
        wgpuAdapterInfoFreeMembers(info);
    }
    std::vector<Adapter> adapters;
    adapters.reserve(ranked.size());
    for (auto& [rank, adapter] : ranked) {
        adapters.push_back(std::move(adapter));
    }
    return adapters;
}

}  // namespace

std::vector<Adapter> find_adapters() {
    VulkanSetup vulkan;
    std::vector<Adapter> system = enumerate();
    const bool has_gpu = !system.empty() && !system.front().info.is_cpu;
    if (has_gpu || !vulkan.choose_bundled_driver()) {
        return system;
    }
    // A system's own CPU driver is often too old for binding arrays, so it comes second.
    std::vector<Adapter> bundled = enumerate();
    return bundled.empty() ? system : bundled;
}

}  // namespace bindery::gpu::platform
