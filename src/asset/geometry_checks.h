#pragma once

// What a Geometry's promises rest on, whether it comes from a file or from a caller. Large inputs use all cores.

#include <cstring>

#include "asset/geometry.h"
#include "asset/place.h"

namespace bindery::asset {

/// Reads a value that need not be aligned.
template <class T>
T read_as(const std::byte* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

constexpr uint32_t corner_count(Topology topology) {
    constexpr std::array<uint32_t, 3> corners{3, 2, 1};
    return corners[static_cast<size_t>(topology)];
}

/// The box around the first `count` positions. Fails at `place` if one is not finite.
Bounds measure_positions(const Stream& positions, uint32_t count, const Place& place);

/// Of a geometry that has indices.
uint32_t largest_index(const Geometry& geometry);

/// Fails at `place` unless `largest`, the geometry's largest index, names one of its vertices.
void check_largest_index(const Geometry& geometry, uint32_t largest, const Place& place);

}  // namespace bindery::asset
