#pragma once

#include "asset/geometry.h"
#include "base/bytes.h"

namespace bindery::render {

/// Geometry that owns its bytes.
struct GeometryPiece {
    asset::Geometry geometry;
    std::vector<Bytes> storage;
};

/// Cuts geometry into `count` pieces, or as many as it has triangles, lines or points. They keep its order, and each
/// has a copy of just the vertices that it uses.
std::vector<GeometryPiece> split_geometry(const asset::Geometry& whole, uint32_t count);

}  // namespace bindery::render
