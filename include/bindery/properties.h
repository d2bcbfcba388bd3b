#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bindery {

/// One value in a node's `extras`.
struct Property {
    std::string key;  ///< The keys and indices that lead to it, joined by dots.
    std::string value;

    bool operator==(const Property&) const = default;
};

inline constexpr size_t max_properties = 1000;

/// Lists the values in JSON text. Numbers keep their digits. After `max_properties`, one more says that there are
/// more.
std::vector<Property> properties_of(std::string_view json);

/// The value with this key, or else the first whose key ends in a dot and this. So "FireRating" finds
/// "propertySets.Pset_DoorCommon.FireRating". A null or an empty string is none.
std::optional<std::string> find_property(std::string_view json, std::string_view key);

/// The "class" in the JSON text, or an IFC class under another key that exporters use. Empty if there is none.
std::string find_class(std::string_view json);

}  // namespace bindery
