#pragma once

#include <bindery/decal.h>

#include "base/bytes.h"

namespace bindery::scene::decal_file {

/// Checks all but the names of images, which stay as the file has them.
DecalFile parse(const Bytes& bytes);

}  // namespace bindery::scene::decal_file
