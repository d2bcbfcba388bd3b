#include <bindery/gpu/uniform_arena.h>

#include <bit>
#include <cstring>

#include "gpu/support.h"

namespace bindery::gpu {

UniformArena::UniformArena(Device device, uint64_t least_range)
    : device_(std::move(device)), least_range_(least_range) {}

UniformSlice UniformArena::push_bytes(std::span<const std::byte> bytes) {
    const WGPULimits& limits = device_.limits();
    if (bytes.empty() || bytes.size() > limits.maxUniformBufferBindingSize) {
        fail(ErrorCode::InvalidArgument, "a uniform value has {} bytes; expected 1 to {}", bytes.size(),
             limits.maxUniformBufferBindingSize);
    }
    constexpr uint64_t struct_alignment = 16;  // WGSL pads most structs to this, where C++ may not
    const uint64_t size = align_up(bytes.size(), struct_alignment);
    const uint64_t offset = align_up(used_, limits.minUniformBufferOffsetAlignment);
    const uint64_t range = std::max(size, least_range_);
    if (offset + range > bytes_.size()) {
        grow(offset + range);
    }
    std::memcpy(&bytes_[offset], bytes.data(), bytes.size());
    used_ = offset + size;
    return {{buffer_, 0, range}, static_cast<uint32_t>(offset)};
}

void UniformArena::grow(uint64_t needed) {
    constexpr uint64_t first_size = 64 << 10;
    const uint64_t limit = std::min(device_.limits().maxBufferSize, uint64_t{1} << 32);  // offsets have 32 bits
    if (needed > limit) {
        fail(ErrorCode::LimitExceeded, "a frame's uniforms take {} bytes; the device allows {}", needed, limit);
    }
    const uint64_t size = std::min(std::max(std::bit_ceil(needed), first_size), limit);
    Buffer larger = device_.create_buffer(
        {.label = "uniform arena", .size = size, .usage = WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst});
    // Slices that were handed out name the old buffer, so it gets their values and stays for the rest of the frame.
    flush();
    outgrown_.push_back(std::exchange(buffer_, std::move(larger)));
    bytes_.resize(size);
}

void UniformArena::flush() const {
    device_.write(buffer_, 0, std::span(bytes_).first(used_));
}

void UniformArena::upload() {
    flush();
    used_ = 0;
    outgrown_.clear();
}

}  // namespace bindery::gpu
