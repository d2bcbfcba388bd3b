#pragma once

#include <pugixml.hpp>
#include <string_view>

namespace bindery::importer {

/// Without the prefix of its namespace, which each file chooses.
inline std::string_view local_name(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

inline pugi::xml_node child_named(const pugi::xml_node& parent, std::string_view name) {
    return parent.find_child([&](const pugi::xml_node& child) { return local_name(child.name()) == name; });
}

inline std::string_view attribute_named(const pugi::xml_node& element, std::string_view name) {
    return element.find_attribute([&](const pugi::xml_attribute& each) { return local_name(each.name()) == name; })
        .value();
}

}  // namespace bindery::importer
