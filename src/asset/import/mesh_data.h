#pragma once

#include <bindery/math.h>
#include <bindery/mesh.h>

#include <array>

#include "asset/import/array.h"
#include "asset/import/weld.h"
#include "asset/warning_log.h"

namespace bindery::asset {

/// Linear RGBA, as normalised 16-bit integers.
using VertexColor = std::array<uint16_t, 4>;

/// Throws ErrorCode::LimitExceeded if one accessor cannot hold their indices.
void check_triangle_count(uint64_t count);

/// Clamps to 0 to 1. NaN is 0.
double unit_interval(double value);
/// IEC 61966-2-1. Values outside 0 to 1 are clamped, and NaN is 0.
double linear_from_srgb(double encoded);
/// From sRGB with linear alpha, each from 0 to 1.
VertexColor vertex_color(const Vec4& srgb);

/// One glTF primitive as an importer finds it. An attribute is empty, or as long as `positions`, and every index is
/// below that length.
struct MeshData {
    Topology topology = Topology::Triangles;
    Array<uint32_t> indices;  ///< Points have none.
    Array<Vec3> positions;
    Array<Vec3> normals;
    std::vector<Array<Vec2>> uvs;
    Array<VertexColor> colors;
    Array<std::array<uint16_t, 4>> joints;
    Array<Vec4> weights;
    std::vector<Array<Vec3>> morph_targets;  ///< Displacements of the positions.
    bool is_welded = false;                  ///< Whether the positions are known to differ.

    /// Triangles, from their corners.
    static MeshData of(const Welded& corners) {
        return {.indices = corners.indices, .positions = corners.positions, .is_welded = true};
    }

    /// Replaces the vertices with those at these indices. It leaves `indices` to the caller.
    void gather_vertices(const Array<uint32_t>& sources);
    /// Makes it valid glTF: drops what has NaN or infinity, and gives triangles unit normals. False if nothing is left.
    bool repair(WarningLog& warnings);
};

}  // namespace bindery::asset
