#include "gpu/mapped_buffer.h"

namespace bindery::gpu {

MappedBuffer::MappedBuffer(const Device& device, std::string_view label, uint64_t size, WGPUMapMode mode)
    : size_(size), mode_(mode) {
    const bool writes = mode == WGPUMapMode_Write;
    const WGPUBufferUsage usage =
        writes ? WGPUBufferUsage_MapWrite | WGPUBufferUsage_CopySrc : WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst;
    buffer_ = device.create_buffer({.label = label, .size = size, .usage = usage, .mapped = writes});
    state_ = std::make_shared<std::atomic<State>>(writes ? State::Mapped : State::Unmapped);
}

void MappedBuffer::map() {
    using Shared = decltype(state_);
    const auto on_mapped = [](WGPUMapAsyncStatus status, WGPUStringView, void* data, void*) {
        const std::unique_ptr<Shared> state(static_cast<Shared*>(data));
        **state = status == WGPUMapAsyncStatus_Success ? State::Mapped : State::Failed;
    };
    *state_ = State::Pending;
    wgpuBufferMapAsync(
        buffer_, mode_, 0, size_,
        {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_mapped, .userdata1 = new Shared(state_)});
}

void MappedBuffer::unmap() {
    wgpuBufferUnmap(buffer_);
    *state_ = State::Unmapped;
}

std::span<std::byte> MappedBuffer::writable() const {
    return {static_cast<std::byte*>(wgpuBufferGetMappedRange(buffer_, 0, size_)), size_};
}

std::span<const std::byte> MappedBuffer::readable() const {
    return {static_cast<const std::byte*>(wgpuBufferGetConstMappedRange(buffer_, 0, size_)), size_};
}

}  // namespace bindery::gpu
