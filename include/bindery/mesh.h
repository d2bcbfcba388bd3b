#pragma once

#include <bindery/handles.h>
#include <bindery/math.h>

#include <vector>

namespace bindery {

enum class Topology : uint8_t { Triangles, Lines, Points };

/// One part of a mesh, built in code. Each attribute is empty or as long as `positions`.
struct MeshPart {
    Topology topology = Topology::Triangles;
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;   ///< Without them, triangles are flat and lines and points are unlit.
    std::vector<Vec4> tangents;  ///< Without them, the frame follows the texture coordinates.
    std::vector<Vec2> uvs;
    std::vector<Vec2> second_uvs;
    std::vector<Vec4> colors;       ///< Linear; they multiply the base colour.
    std::vector<uint32_t> indices;  ///< Without them, vertices are taken in order. Front faces wind anticlockwise.
    MaterialId material;            ///< Without one, glTF's default material.
};

}  // namespace bindery
