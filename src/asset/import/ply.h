#pragma once

#include "asset/gltf/resources.h"
#include "asset/import/gltf_writer.h"

namespace bindery::asset {

/// Reads a PLY file of any encoding, on all cores: polygons or triangle strips, edges, or else points.
GlbChunks read_ply(const Bytes& file, Resources& resources, WarningLog& warnings);

}  // namespace bindery::asset
