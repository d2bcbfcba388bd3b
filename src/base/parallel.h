#pragma once

// All of Bindery's threading. A platform without threads replaces parallel.cpp with plain loops.

#include <cstddef>
#include <functional>
#include <initializer_list>

namespace bindery {

/// Calls `body(begin, end)` on all cores, for ranges of about `grain` or more that together cover [0, count).
/// Calls may nest. If several ranges throw, the caller gets the lowest one's exception, so errors repeat exactly.
void parallel_for(size_t count, size_t grain, const std::function<void(size_t begin, size_t end)>& body);

/// Runs the jobs side by side and waits for them all.
void parallel_invoke(std::initializer_list<std::function<void()>> jobs);

}  // namespace bindery
