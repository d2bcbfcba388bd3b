#include "asset/gltf/budget.h"

#include <algorithm>

#include "asset/limits.h"

namespace bindery::asset {

void Budget::allow(uint64_t input_bytes, uint64_t max_decoded_bytes) {
    input_bytes_ = input_bytes;
    memory_limit_ = max_decoded_bytes != 0 ? max_decoded_bytes : limits::decoded_bytes.of(input_bytes);
    memory_limit_ = std::min<uint64_t>(memory_limit_, PTRDIFF_MAX);
    check_limit_ = std::max(limits::checked_values.of(input_bytes), max_decoded_bytes);
}

void Budget::claim_memory(uint64_t bytes, const Place& place) {
    if (const uint64_t total = memory_ += bytes; total > memory_limit_) {
        place.with(ErrorCode::LimitExceeded)
            .fail("found data that decodes to {} bytes or more, expected at most {} from {} bytes of input", total,
                  memory_limit_, input_bytes_);
    }
}

void Budget::claim_checks(uint64_t values, const Place& place) {
    if (const uint64_t total = checks_ += values; total > check_limit_) {
        place.with(ErrorCode::LimitExceeded)
            .fail("found accessors that overlap to give {} values or more, expected at most {} from {} bytes of input",
                  total, check_limit_, input_bytes_);
    }
}

std::byte* Budget::allocate(uint64_t bytes, const Place& place) {
    claim_memory(bytes, place);
    // Never empty, as a null pointer would mean "absent".
    const auto kept = std::make_shared<std::vector<std::byte>>(std::max<size_t>(bytes, 1));
    keep({*kept, kept});
    return kept->data();
}

void Budget::keep(Bytes bytes) {
    const std::scoped_lock lock(mutex_);
    storage_.push_back(std::move(bytes));
}

}  // namespace bindery::asset
