#include "base/range_allocator.h"

#include <algorithm>

namespace bindery {

RangeAllocator::RangeAllocator(uint32_t size) : size_(size), free_{{size, 0}} {}

std::optional<uint32_t> RangeAllocator::allocate(uint32_t count) {
    const auto run = std::ranges::find_if(free_, [&](const auto& each) { return each.first - each.second >= count; });
    if (run == free_.end()) {
        return std::nullopt;
    }
    const uint32_t first = run->second;
    run->second += count;
    if (run->second == run->first) {
        free_.erase(run);
    }
    return first;
}

bool RangeAllocator::take(uint32_t number) {
    const auto run = free_.upper_bound(number);
    if (run == free_.end() || run->second > number) {
        return false;
    }
    if (run->second < number) {
        free_.emplace(number, run->second);
    }
    run->second = number + 1;
    if (run->second == run->first) {
        free_.erase(run);
    }
    return true;
}

void RangeAllocator::release(uint32_t first, uint32_t count) {
    const uint32_t last = first + count;
    if (const auto before = free_.extract(first)) {
        first = before.mapped();
    }
    const auto after = free_.upper_bound(last);
    if (after != free_.end() && after->second == last) {
        after->second = first;
    } else {
        free_.emplace(last, first);
    }
}

uint32_t RangeAllocator::longest_run() const {
    uint32_t longest = 0;
    for (const auto& [last, first] : free_) {
        longest = std::max(longest, last - first);
    }
    return longest;
}

uint32_t RangeAllocator::end() const {
    const auto tail = free_.find(size_);
    return tail == free_.end() ? size_ : tail->second;
}

}  // namespace bindery
