#include "render/core/append_buffer.h"

#include <algorithm>
#include <cstring>

#include "base/text.h"
#include "render/core/growing_buffer.h"

namespace bindery::render {
namespace {

gpu::BufferRange peak_range(const gpu::Buffer& list) {
    return {list, wgsl::list_peak * sizeof(uint32_t), sizeof(uint32_t)};
}

uint32_t peak_of(const gpu::Readback& read) {
    uint32_t peak = 0;
    std::memcpy(&peak, read.bytes().data(), sizeof(peak));
    return peak;
}

}  // namespace

AppendBuffer::AppendBuffer(Context& context, std::string_view label, uint32_t item_words, std::string_view limit_error,
                           WGPUBufferUsage more_usage)
    : context_(context),
      label_(label),
      limit_error_(limit_error),
      item_words_(item_words),
      usage_(WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc | more_usage),
      peak_(context.device) {
    // A shader may give the first item another use.
    allocate(2);
    context.lists.push_back(this);
}

void AppendBuffer::allocate(uint64_t items) {
    const uint64_t fixed_words = wgsl::list_header_words + tail_words_;
    wanted_ = items;
    capacity_ = std::min({items, limit_, (largest_binding(context_.device) / 4 - fixed_words) / item_words_});
    buffer_ = context_.device.create_buffer(
        {.label = label_, .size = (fixed_words + uint64_t{capacity_} * item_words_) * 4, .usage = usage_});
}

void AppendBuffer::reserve(uint64_t items, uint64_t tail_words) {
    is_reserved_ = true;
    if (items > wanted_ || capacity_ > limit_ || tail_words > tail_words_) {
        if (is_used_) {
            outgrown_.push_back({buffer_, capacity_, gpu::Readback(context_.device)});
        }
        tail_words_ = std::max(tail_words_, tail_words);
        allocate(std::max(items, wanted_));
    }
}

void AppendBuffer::read_count(gpu::Encoder& encoder) {
    if (std::exchange(is_used_, false)) {
        encoder.read(peak_range(buffer_), peak_);
        for (Outgrown& earlier : outgrown_) {
            encoder.read(peak_range(earlier.buffer), earlier.peak);
        }
        is_read_ = true;
    }
}

bool AppendBuffer::is_pending() const {
    const auto has_arrived = [](const Outgrown& earlier) { return earlier.peak.ready(); };
    return is_read_ && !(peak_.ready() && std::ranges::all_of(outgrown_, has_arrived));
}

double AppendBuffer::grow() {
    if (!std::exchange(is_read_, false)) {
        return 0;
    }
    uint32_t peak = peak_of(peak_) > capacity_ ? peak_of(peak_) : 0;
    for (const Outgrown& earlier : std::exchange(outgrown_, {})) {
        peak = std::max(peak, peak_of(earlier.peak) > earlier.capacity ? peak_of(earlier.peak) : 0);
    }
    if (peak == 0) {
        return 0;
    }
    // With headroom, so that a camera that keeps moving closer seldom redraws.
    allocate(std::max(wanted_, uint64_t{peak} + peak / 2));
    const double load = static_cast<double>(peak) / capacity_;
    if (load > 1 && !limit_error_.empty()) {
        fail(ErrorCode::LimitExceeded, "{} would be {:.2f} times as large as this device allows", limit_error_, load);
    }
    return load;
}

}  // namespace bindery::render
