#pragma once

#include "asset/model.h"

namespace bindery::test {

/// Checks by brute force all that model.h and geometry.h promise. Throws std::logic_error for one that is broken.
void check_promises(const asset::Model& model);

}  // namespace bindery::test
