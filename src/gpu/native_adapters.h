#pragma once

#include <vector>

#include "gpu/platform.h"

namespace bindery::gpu::platform {

/// For the implementations outside a browser, whose `find_adapters` is in native_adapters.cpp: the adapters of a new
/// instance, in any order.
std::vector<Adapter> enumerate_adapters();

}  // namespace bindery::gpu::platform
