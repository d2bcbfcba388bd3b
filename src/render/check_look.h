#pragma once

#include <bindery/look.h>

namespace bindery::render {

/// Throws ErrorCode::InvalidArgument for a number outside the range that look.h gives it.
void check_look(const Look& look);

}  // namespace bindery::render
