#include "importers/ifc/properties.h"

#include "asset/json/json.h"

namespace bindery::importer {
namespace {

/// Properties and materials can refer to themselves.
constexpr int deepest_reference = 4;

std::string json_of(const AttributeValue& value, int depth = 0);

/// A value such as IFCLABEL('a') is wrapped in its type.
std::string json_of_instance(const IfcUtil::IfcBaseClass* instance, int depth) {
    if (instance == nullptr || depth > deepest_reference) {
        return "null";
    }
    if (Entity entity = dynamic_cast<Entity>(instance)) {
        return asset::json_string(asset::valid_utf8(text_of(entity, "Name")));
    }
    return json_of(instance->get_attribute_value(0), depth + 1);
}

std::string json_of(const AttributeValue& value, int depth) {
    switch (value.type()) {
        case IfcUtil::Argument_INT:
            return text("{}", static_cast<int>(value));
        case IfcUtil::Argument_DOUBLE:
            return std::isfinite(static_cast<double>(value)) ? text("{}", static_cast<double>(value)) : "null";
        case IfcUtil::Argument_BOOL:
            return static_cast<bool>(value) ? "true" : "false";
        case IfcUtil::Argument_LOGICAL: {
            const boost::logic::tribool logical = value.operator boost::logic::tribool();
            return indeterminate(logical) ? "null" : logical ? "true" : "false";
        }
        case IfcUtil::Argument_STRING:
        case IfcUtil::Argument_ENUMERATION:
            return asset::json_string(asset::valid_utf8(value.operator std::string()));
        case IfcUtil::Argument_ENTITY_INSTANCE:
            return json_of_instance(value, depth);
        case IfcUtil::Argument_AGGREGATE_OF_ENTITY_INSTANCE: {
            const aggregate_of_instance::ptr items = value;
            JsonText list = JsonText::array();
            for (const IfcUtil::IfcBaseClass* item : *items) {
                list.add(json_of_instance(item, depth));
            }
            return items->size() == 1 ? json_of_instance((*items)[0], depth) : list.text();
        }
        default:
            return "null";
    }
}

/// The members of a complex property are named after it, with a dot.
void add_values(Entity set, const std::string& prefix, int depth, Properties::Values& values) {
    for (const char* list : {"HasProperties", "Quantities", "HasQuantities"}) {
        for (Entity property : depth > deepest_reference ? std::vector<Entity>() : entities_of(set, list)) {
            const std::string name = prefix + text_of(property, "Name");
            add_values(property, name + ".", depth + 1, values);
            for (const char* attribute : {"NominalValue", "EnumerationValues", "ListValues", "SetPointValue",
                                          "UpperBoundValue", "PropertyReference", "LengthValue", "AreaValue",
                                          "VolumeValue", "CountValue", "WeightValue", "TimeValue", "NumberValue"}) {
                if (const std::optional<AttributeValue> value = attribute_of(property, attribute)) {
                    values[name] = json_of(*value);
                    break;
                }
            }
        }
    }
}

/// Its own name, or those of its layers, profiles or constituents.
void add_material_names(Entity material, int depth, std::vector<std::string>& names) {
    if (const std::string name = text_of(material, "Name");
        material->declaration().is("IfcMaterial") && std::ranges::count(names, name) == 0) {
        names.push_back(name);
    }
    for (const char* list : {"ForLayerSet", "ForProfileSet", "MaterialLayers", "MaterialProfiles",
                             "MaterialConstituents", "Materials", "Material"}) {
        for (Entity part : depth > deepest_reference ? std::vector<Entity>() : entities_of(material, list)) {
            add_material_names(part, depth + 1, names);
        }
    }
}

std::string material_text(Entity material) {
    std::vector<std::string> names;
    if (material != nullptr) {
        add_material_names(material, 0, names);
    }
    std::string all;
    for (const std::string& name : names) {
        all.append(all.empty() ? "" : ", ").append(name);
    }
    return all;
}

}  // namespace

Properties::Properties(IfcParse::IfcFile& file) {
    for_each_relation(file, "IfcRelDefinesByProperties", "RelatedObjects", "RelatingPropertyDefinition",
                      [&](Entity object, Entity set) { sets_[object].push_back(set); });
    for_each_relation(file, "IfcRelDefinesByType", "RelatedObjects", "RelatingType",
                      [&](Entity object, Entity type) { types_[object] = type; });
    for_each_relation(file, "IfcRelAssociatesMaterial", "RelatedObjects", "RelatingMaterial",
                      [&](Entity object, Entity material) { materials_[object] = material; });
}

const Properties::Values& Properties::values_of(Entity set) {
    const auto [known, is_new] = values_.try_emplace(set);
    if (is_new) {
        add_values(set, "", 0, known->second);
    }
    return known->second;
}

JsonText Properties::extras_of(Entity object, std::string_view storey) {
    Entity type = types_[object];
    const std::string predefined = text_of(object, "PredefinedType");
    JsonText extras;
    extras.add_string("class", object->declaration().name()).add_string("name", text_of(object, "Name"));
    extras.add_string("guid", text_of(object, "GlobalId")).add_string("storey", storey);
    extras.add_string("longName", text_of(object, "LongName"))
        .add_string("description", text_of(object, "Description"));
    extras.add_string("type", type != nullptr ? text_of(type, "Name") : text_of(object, "ObjectType"));
    extras.add_string("predefinedType", predefined == "NOTDEFINED" ? "" : predefined)
        .add_string("tag", text_of(object, "Tag"));
    extras.add_string("material", material_text(materials_[object] != nullptr ? materials_[object] : materials_[type]));

    // An object's own values override those of its type.
    std::map<std::string, Values> merged;
    for (const std::vector<Entity>& sets : {entities_of(type, "HasPropertySets"), sets_[object]}) {
        for (Entity set : sets) {
            Values& values = merged[text_of(set, "Name")];
            for (const auto& [name, value] : values_of(set)) {
                values[name] = value;
            }
        }
    }
    JsonText all;
    for (const auto& [set_name, values] : merged) {
        JsonText set;
        for (const auto& [name, value] : values) {
            set.add(name, value);
        }
        all.add(set_name, set);
    }
    return extras.add("propertySets", all);
}

}  // namespace bindery::importer
