#pragma once

#include "importers/assimp/nodes.h"

namespace bindery::importer {

/// Gives each of a node's primitives the four strongest joints of each vertex, and returns their skin.
uint32_t add_skin(ImportJob& job, std::span<const aiMesh* const> sources, std::span<GltfWriter::Primitive> primitives,
                  uint32_t node, const NodeNames& names);

/// The most that any of the node's meshes has.
uint32_t morph_target_count(const aiScene& scene, const aiNode& node);

/// Those of transforms and of morph weights. The meshes must have been added.
void add_animations(ImportJob& job, const aiScene& scene, const NodeList& nodes, const NodeNames& names);

}  // namespace bindery::importer
