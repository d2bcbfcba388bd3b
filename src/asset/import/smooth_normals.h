#pragma once

#include "asset/import/mesh_data.h"

namespace bindery::asset {

/// A unit vector, or zero for one without a direction.
Vec3 direction_of(const DVec3& vector);

/// Gives triangles normals that are smooth across each edge where they meet at less than 35 degrees, and splits the
/// vertices of sharper edges. That is more than the 30 of a cylinder with 12 sides, and less than a chamfer's 45.
void add_smooth_normals(MeshData& mesh);

}  // namespace bindery::asset
