#pragma once

#include <bindery/gpu/device.h>

namespace bindery::gpu {

enum class TableBackend { Auto, Native, Arrays };

}  // namespace bindery::gpu
