#pragma once

#include "importers/3mf/xml.h"
#include "importers/import_job.h"

namespace bindery::importer {

/// A resource that triangles take their look from: base materials, colours, or points of a texture. The last two are of
/// the 3MF Materials and Properties Extension.
struct PropertyGroup {
    std::vector<uint32_t> materials;  ///< One for each base material, or else one for the whole group.
    std::vector<asset::VertexColor> colors;
    std::vector<Vec2> uvs;
};

/// Those of one model part, by their ids. `read` gives a file of the package.
std::map<uint32_t, PropertyGroup> read_property_groups(ImportJob& job, const pugi::xml_node& resources,
                                                       const std::function<Bytes(std::string_view)>& read);

}  // namespace bindery::importer
