#pragma once

#include <bindery/gpu/device.h>

#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

namespace bindery::gpu {

/// Where a pushed value lies: `pass.set_group(2, device.group(layout, {slice.range}), {slice.offset})`.
struct UniformSlice {
    BufferRange
        range;  ///< For an `entry::dynamic_uniform`. The same for all values of one size, until the arena grows.
    uint32_t offset = 0;  ///< The dynamic offset.
};

/// A linear allocator for one frame's uniforms. When its buffer is full it moves to a larger one. Groups that were
/// already set stay valid for the values pushed before, and a slice's range is valid for every earlier offset of the
/// frame; so take the group from the pool after pushing. For one thread.
class UniformArena {
public:
    /// Every slice's range has at least `least_range` bytes, for shaders that declare a longer array than is pushed.
    explicit UniformArena(Device device, uint64_t least_range = 0);

    template <class T>
        requires std::is_trivially_copyable_v<T>
    UniformSlice push(const T& value) {
        return push_bytes(std::as_bytes(std::span(&value, 1)));
    }
    UniformSlice push_bytes(std::span<const std::byte> bytes);

    /// Sends all that was pushed in one write, and starts the next frame. Call it just before submitting.
    void upload();
    /// Sends it too, but the frame goes on and its slices stay valid. Call it just before Encoder::flush.
    void flush() const;

private:
    void grow(uint64_t needed);

    Device device_;
    uint64_t least_range_;
    Buffer buffer_;
    std::vector<Buffer> outgrown_;
    std::vector<std::byte> bytes_;
    uint64_t used_ = 0;
};

}  // namespace bindery::gpu
