#pragma once

#include <bindery/math.h>

#include "asset/import/array.h"

namespace bindery::asset {

struct Welded {
    Array<Vec3> positions;    ///< The distinct ones, in the order of their first use.
    Array<uint32_t> indices;  ///< For each that was given, its place among those.
};

/// Writes the positions from `first` on.
using ReadPositions = std::function<void(size_t first, std::span<Vec3> positions)>;

/// Merges equal positions, on all cores. There are fewer than 2^31.
Welded weld(size_t count, const ReadPositions& read);
Welded weld(std::span<const Vec3> positions);

}  // namespace bindery::asset
