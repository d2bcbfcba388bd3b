#pragma once

#include <bindery/gpu/device.h>

#include <span>
#include <string_view>

namespace bindery::gpu {

/// Checks that a range can be bound as `kind`, and returns its size. `what` starts the message.
uint64_t check_buffer_binding(const WGPULimits& limits, const BufferRange& range, BindingKind kind,
                              std::string_view what);

/// Makes and counts a group from WebGPU's own entries.
BindGroup create_raw_group(DeviceState& device, std::string_view label, WGPUBindGroupLayout layout,
                           std::span<const WGPUBindGroupEntry> entries);

}  // namespace bindery::gpu
