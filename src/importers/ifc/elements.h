#pragma once

#include "importers/ifc/entity.h"

namespace bindery::importer {

struct PlacedMesh {
    std::optional<uint32_t> mesh;
    DMat4 matrix{1};  ///< To the project's coordinates, in metres.
};

/// The shapes of each product, by its number in the file.
using Shapes = std::map<uint32_t, std::vector<PlacedMesh>>;

/// Adds a node for the project, and below it for each site, building, storey, space and element.
void add_elements(ImportJob& job, IfcParse::IfcFile& file, const Shapes& shapes);

}  // namespace bindery::importer
