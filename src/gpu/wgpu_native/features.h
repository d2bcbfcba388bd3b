#pragma once

#include <bindery/gpu/device.h>

namespace bindery::gpu::platform {

// The lengths of the native table's binding arrays. A device must allow them all.
inline constexpr uint32_t max_table_views = 65536;
inline constexpr uint32_t max_table_cubes = 4096;
inline constexpr uint32_t max_table_samplers = 512;
inline constexpr uint32_t max_table_buffers = 4096;
inline constexpr uint32_t max_table_storage_textures = 4096;

/// What a device made from this adapter with LimitSet::Best can do.
Capabilities capabilities_of(WGPUAdapter adapter);

}  // namespace bindery::gpu::platform
