#include "render/raster/work_list.h"

#include <cstring>

#include "render/growing_buffer.h"

namespace bindery::render {

WorkList::WorkList(const gpu::Device& device, std::string_view label, uint32_t item_words)
    : device_(device), label_(label), item_words_(item_words), peak_(device) {
    allocate(1);
}

void WorkList::allocate(uint64_t items) {
    const uint64_t fixed_words = wgsl::list_header_words + tail_words_;
    wanted_ = items;
    capacity_ = std::min({items, limit_, (largest_binding(device_) / 4 - fixed_words) / item_words_});
    buffer_ = device_.create_buffer({.label = label_,
                                     .size = (fixed_words + uint64_t{capacity_} * item_words_) * 4,
                                     .usage = WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc});
}

void WorkList::reserve(uint64_t items, uint64_t tail_words) {
    if (items > wanted_ || capacity_ > limit_ || tail_words > tail_words_) {
        tail_words_ = std::max(tail_words_, tail_words);
        allocate(std::max(items, wanted_));
    }
}

void WorkList::watch(gpu::Encoder& encoder) {
    encoder.read({buffer_, wgsl::list_peak * sizeof(uint32_t), sizeof(uint32_t)}, peak_);
    watched_ = true;
}

WorkList::Outcome WorkList::settle() {
    uint32_t peak = 0;
    if (std::exchange(watched_, false)) {
        std::memcpy(&peak, peak_.bytes().data(), sizeof(peak));
    }
    if (peak <= capacity_) {
        return {};
    }
    // With headroom, so that a camera that keeps moving closer seldom redraws.
    allocate(uint64_t{peak} + peak / 2);
    return {.overflowed = true, .excess = static_cast<double>(peak) / capacity_};
}

}  // namespace bindery::render
