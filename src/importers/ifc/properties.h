#pragma once

#include "importers/ifc/entity.h"

namespace bindery::importer {

/// What an IFC file says of its objects, besides their shapes.
class Properties {
public:
    /// The JSON of each value, by its name.
    using Values = std::map<std::string, std::string>;

    explicit Properties(IfcParse::IfcFile& file);

    /// Its class, name, GUID, type and material, and an object for each property set and quantity set.
    JsonText extras_of(Entity object, std::string_view storey);

private:
    const Values& values_of(Entity set);

    std::map<Entity, std::vector<Entity>> sets_;
    std::map<Entity, Entity> types_;
    std::map<Entity, Entity> materials_;
    std::map<Entity, Values> values_;
};

}  // namespace bindery::importer
