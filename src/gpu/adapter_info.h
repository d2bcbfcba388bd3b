#pragma once

// What every implementation does with an adapter.

#include <bindery/gpu/device.h>

namespace bindery::gpu {

AdapterInfo adapter_info(WGPUAdapter adapter, const Capabilities& capabilities);

/// Applies `max_storage_binding` to these limits.
void lower_storage_binding(WGPULimits& limits, const DeviceOptions& options);

}  // namespace bindery::gpu
