#pragma once

#include "asset/import/gltf_writer.h"

namespace bindery::asset {

/// Whether a file that starts so is exactly as long as the header of a binary STL would state.
bool has_binary_stl_size(std::string_view start, uint64_t file_size);

/// Reads ASCII or binary STL, on all cores. Each solid is a node. The facets' normals are ignored, as most are zero or
/// follow from the winding.
GlbChunks read_stl(const Bytes& file, WarningLog& warnings);

}  // namespace bindery::asset
