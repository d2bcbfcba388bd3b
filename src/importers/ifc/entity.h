#pragma once

// IFC entities are read by the names of their attributes, so that one code serves every version of the schema.

#include <ifcparse/IfcFile.h>

#include "importers/import_job.h"

namespace bindery::importer {

using Entity = const IfcUtil::IfcBaseEntity*;

/// Nothing if the entity is null, or lacks the attribute, or has not set it.
inline std::optional<AttributeValue> attribute_of(Entity entity, const std::string& name) {
    const ptrdiff_t index = entity == nullptr ? -1 : entity->declaration().as_entity()->attribute_index(name);
    if (index < 0 || entity->get_attribute_value(index).isNull()) {
        return std::nullopt;
    }
    return entity->get_attribute_value(index);
}

/// A string or an enumeration; empty for anything else.
inline std::string text_of(Entity entity, const std::string& name) {
    const std::optional<AttributeValue> value = attribute_of(entity, name);
    return value && (value->type() == IfcUtil::Argument_STRING || value->type() == IfcUtil::Argument_ENUMERATION)
               ? value->operator std::string()
               : "";
}

inline std::vector<Entity> entities_in(const aggregate_of_instance::ptr& list) {
    std::vector<Entity> entities;
    for (unsigned i = 0; list != nullptr && i < list->size(); ++i) {
        if (Entity entity = dynamic_cast<Entity>((*list)[static_cast<int>(i)])) {
            entities.push_back(entity);
        }
    }
    return entities;
}

/// Those that an attribute refers to, whether it is one or a list.
inline std::vector<Entity> entities_of(Entity entity, const std::string& name) {
    const std::optional<AttributeValue> value = attribute_of(entity, name);
    if (value && value->type() == IfcUtil::Argument_AGGREGATE_OF_ENTITY_INSTANCE) {
        return entities_in(*value);
    }
    const bool is_one = value && value->type() == IfcUtil::Argument_ENTITY_INSTANCE;
    Entity found = is_one ? dynamic_cast<Entity>(static_cast<IfcUtil::IfcBaseClass*>(*value)) : nullptr;
    return found == nullptr ? std::vector<Entity>() : std::vector{found};
}

/// With its subtypes, in the order of their numbers in the file.
inline std::vector<Entity> entities_of_type(IfcParse::IfcFile& file, const std::string& type) {
    std::vector<Entity> entities = entities_in(file.instances_by_type(type));
    std::ranges::sort(entities, {}, [](Entity entity) { return entity->id(); });
    return entities;
}

/// Calls `visit(related, relating)` for each pair that a kind of relationship joins.
template <class Visit>
void for_each_relation(IfcParse::IfcFile& file, const std::string& type, const std::string& related,
                       const std::string& relating, const Visit& visit) {
    for (Entity relation : entities_of_type(file, type)) {
        for (Entity one : entities_of(relation, relating)) {
            for (Entity other : entities_of(relation, related)) {
                visit(other, one);
            }
        }
    }
}

}  // namespace bindery::importer
