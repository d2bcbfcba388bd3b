#include "gpu/upload/staging_ring.h"

#include "base/text.h"

namespace bindery::gpu {
namespace {

constexpr size_t buffers_per_submission = 8;
constexpr size_t max_in_flight = 16;

}  // namespace

Staging StagingRing::acquire() {
    if (!device_.capabilities().waits) {
        plain_.resize(buffer_size_);
        return {plain_};
    }
    MappedBuffer buffer = acquire_buffer();
    const std::span<std::byte> bytes = buffer.writable();
    return {bytes, std::move(buffer)};
}

MappedBuffer StagingRing::acquire_buffer() {
    std::unique_lock lock(mutex_);
    const auto oldest_is = [&](MappedBuffer::State state) {
        return !submitted_.empty() && submitted_.front().state() == state;
    };
    if (oldest_is(MappedBuffer::State::Pending)) {
        device_.poll();
    }
    while (oldest_is(MappedBuffer::State::Pending) && submitted_.size() >= max_in_flight) {
        device_.wait();
    }
    if (oldest_is(MappedBuffer::State::Failed)) {
        fail(ErrorCode::DeviceLost, "the GPU did not give a staging buffer back");
    }
    if (oldest_is(MappedBuffer::State::Mapped)) {
        MappedBuffer buffer = std::move(submitted_.front());
        submitted_.pop_front();
        return buffer;
    }
    lock.unlock();  // a new buffer is zeroed, which takes a while
    return {device_, "staging", buffer_size_, WGPUMapMode_Write};
}

void StagingRing::write(std::span<const StagedCopy> copies) const {
    for (const auto& [offset, row_pitch, to] : copies) {
        const WGPUTexelCopyTextureInfo corner{
            to.texture, to.level, {to.x, to.y, to.first_layer}, WGPUTextureAspect_All};
        const WGPUTexelCopyBufferLayout rows{.bytesPerRow = row_pitch, .rowsPerImage = to.height};
        const WGPUExtent3D extent{to.width, to.height, to.layers};
        wgpuQueueWriteTexture(device_.queue(), &corner, &plain_[offset], size_t{row_pitch} * to.height * to.layers,
                              &rows, &extent);
    }
}

void StagingRing::send(Staging staging, std::span<const StagedCopy> copies) {
    if (!staging.buffer) {
        write(copies);
        return;
    }
    MappedBuffer& buffer = *staging.buffer;
    const std::scoped_lock lock(mutex_);
    buffer.unmap();
    if (recorded_.empty()) {
        encoder_.emplace(device_, EncoderDesc{.label = "image upload"});
    }
    for (const StagedCopy& copy : copies) {
        encoder_->copy({buffer.buffer(), copy.offset}, copy.row_pitch, copy.to);
    }
    recorded_.push_back(std::move(buffer));
    if (recorded_.size() >= buffers_per_submission) {
        submit();
    }
}

void StagingRing::flush() {
    const std::scoped_lock lock(mutex_);
    if (!recorded_.empty()) {
        submit();
    }
}

void StagingRing::submit() {
    std::vector<MappedBuffer> buffers = std::exchange(recorded_, {});
    encoder_->submit();
    for (MappedBuffer& buffer : buffers) {
        buffer.map();
        submitted_.push_back(std::move(buffer));
    }
}

}  // namespace bindery::gpu
