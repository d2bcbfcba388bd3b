#pragma once

#include <bindery/handles.h>
#include <bindery/math.h>

#include <span>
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

/// New values for a run of a part's vertices. Each attribute is empty, or as long as the others.
struct VertexUpdate {
    uint32_t part = 0;
    uint32_t first = 0;
    std::span<const Vec3> positions;
    std::span<const Vec3> normals;
    std::span<const Vec4> tangents;
    std::span<const Vec2> uvs;
    std::span<const Vec2> second_uvs;
    std::span<const Vec4> colors;
};

}  // namespace bindery
