#pragma once

#include <bindery/math.h>

#include <span>

namespace bindery::asset {

/// Writes three indices into `corners` for each of its size - 2 triangles, with the polygon's winding. It clips ears,
/// so the polygon may be concave. One that crosses itself, or has over 1,024 corners, is finished as a fan.
void triangulate_polygon(std::span<const Vec3> corners, uint32_t* triangles);

}  // namespace bindery::asset
