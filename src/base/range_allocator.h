#pragma once

#include <cstdint>
#include <map>
#include <optional>

namespace bindery {

/// Hands out runs of the numbers from 0 to a size, lowest first.
class RangeAllocator {
public:
    explicit RangeAllocator(uint32_t size);

    /// The start of the run.
    std::optional<uint32_t> allocate(uint32_t count = 1);
    /// Allocates one given number, unless it is in use.
    bool take(uint32_t number);
    void release(uint32_t first, uint32_t count = 1);

    uint32_t longest_run() const;
    /// One past the highest number in use.
    uint32_t end() const;

private:
    uint32_t size_;
    std::map<uint32_t, uint32_t> free_;  // each run's start, by its end, which allocating leaves as it is
};

}  // namespace bindery
