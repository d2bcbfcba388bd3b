#pragma once

#include <cstdint>

namespace bindery::test {

/// How often this thread has called `new`.
uint64_t allocations();

}  // namespace bindery::test
