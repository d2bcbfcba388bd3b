#pragma once

#include "importers/assimp/nodes.h"

namespace bindery::importer {

/// Gives each node its mesh and skin. Nodes with the same list of assimp's meshes share one.
void add_meshes(ImportJob& job, const aiScene& scene, const NodeList& nodes, const NodeNames& names);

}  // namespace bindery::importer
