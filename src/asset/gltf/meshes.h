#pragma once

#include "asset/gltf/source.h"
#include "asset/model.h"

namespace bindery::asset {

/// Fills the model's meshes and geometries, and their counts in its info. Returns how many joints a skin needs for
/// each mesh: 0 for one that no skin can move.
std::vector<uint32_t> read_meshes(const Lists& lists, Binary& binary, Model& model);

}  // namespace bindery::asset
