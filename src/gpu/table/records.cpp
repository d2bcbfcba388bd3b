#include "gpu/table/records.h"

#include <algorithm>
#include <bit>

namespace bindery::gpu {

TableRecords::Record& TableRecords::edit(uint32_t index) {
    records_.resize(std::max<size_t>(records_.size(), index + 1));
    changed_begin_ = changed_end_ == 0 ? index : std::min<size_t>(changed_begin_, index);
    changed_end_ = std::max<size_t>(changed_end_, index + 1);
    return records_[index];
}

bool TableRecords::upload(const Device& device) {
    const bool grows = records_.size() > capacity_;
    if (grows) {
        constexpr size_t first_capacity = 256;
        const size_t capacity = std::max(std::bit_ceil(records_.size()), first_capacity);
        buffer_ = device.create_buffer({.label = "table records", .size = capacity * sizeof(Record)});
        capacity_ = capacity;
        changed_begin_ = 0;
        changed_end_ = records_.size();
    }
    const auto changed = std::span(records_).subspan(changed_begin_, changed_end_ - changed_begin_);
    device.write(buffer_, changed_begin_ * sizeof(Record), std::as_bytes(changed));
    changed_begin_ = 0;
    changed_end_ = 0;
    return grows;
}

}  // namespace bindery::gpu
