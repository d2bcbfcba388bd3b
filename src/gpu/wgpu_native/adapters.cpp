// Finding drivers through wgpu-native.

#include <wgpu.h>

#include "gpu/adapter_info.h"
#include "gpu/native_adapters.h"
#include "gpu/wgpu_native/features.h"

namespace bindery::gpu::platform {

std::vector<Adapter> enumerate_adapters() {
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

    std::vector<Adapter> adapters;
    adapters.reserve(found.size());
    for (WGPUAdapter raw : found) {
        adapters.push_back({decltype(Adapter::handle)(raw), adapter_info(raw, capabilities_of(raw)), instance});
    }
    return adapters;
}

}  // namespace bindery::gpu::platform
