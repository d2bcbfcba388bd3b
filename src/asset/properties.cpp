#include <bindery/properties.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <array>
#include <functional>

namespace bindery {
namespace {

// RapidJSON names the methods of a handler, and calls them without virtual dispatch.
// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method, readability-identifier-naming)
class PropertyLister : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, PropertyLister> {
public:
    /// Returns whether to go on.
    using Visit = std::function<bool(const std::string& key, std::string_view value)>;

    explicit PropertyLister(Visit visit) : visit_(std::move(visit)) {}

    bool Null() { return add("null"); }
    bool Bool(bool value) { return add(value ? "true" : "false"); }
    bool String(const char* text, rapidjson::SizeType size, bool) { return add({text, size}); }
    bool Key(const char* text, rapidjson::SizeType size, bool) {
        levels_.back().key.assign(text, size);
        return true;
    }
    bool StartObject() { return enter({}); }
    bool StartArray() { return enter(0); }
    bool EndObject(rapidjson::SizeType count) { return leave(count, "{}"); }
    bool EndArray(rapidjson::SizeType count) { return leave(count, "[]"); }

private:
    struct Level {
        std::optional<size_t> index;  ///< In an array.
        std::string key;
    };

    bool enter(std::optional<size_t> index) {
        levels_.push_back({index, {}});
        return true;
    }

    bool leave(size_t count, std::string_view empty) {
        levels_.pop_back();
        return count == 0 ? add(empty) : next_element();
    }

    bool add(std::string_view value) {
        constexpr size_t longest_key = 256;
        std::string key;
        for (size_t i = 0; i < levels_.size() && key.size() < longest_key; ++i) {
            key += i == 0 ? "" : ".";
            key += levels_[i].index ? std::to_string(*levels_[i].index) : levels_[i].key.substr(0, longest_key);
        }
        return visit_(key, value) && next_element();
    }

    bool next_element() {
        if (!levels_.empty() && levels_.back().index) {
            ++*levels_.back().index;
        }
        return true;
    }

    Visit visit_;
    std::vector<Level> levels_;
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method, readability-identifier-naming)

/// False if RapidJSON refuses the text, as it does some that is valid, such as a number beyond the range of a double.
bool visit_properties(std::string_view json, const PropertyLister::Visit& visit) {
    PropertyLister lister(visit);
    rapidjson::MemoryStream text(json.data(), json.size());
    rapidjson::Reader reader;
    const rapidjson::ParseResult result =
        reader.Parse<rapidjson::kParseIterativeFlag | rapidjson::kParseNumbersAsStringsFlag>(text, lister);
    return !result.IsError() || result.Code() == rapidjson::kParseErrorTermination;
}

}  // namespace

std::vector<Property> properties_of(std::string_view json) {
    std::vector<Property> found;
    const bool is_read = visit_properties(json, [&](const std::string& key, std::string_view value) {
        found.push_back(found.size() < max_properties ? Property{key, std::string(value)} : Property{"", "and more"});
        return found.size() <= max_properties;
    });
    if (!is_read && !json.empty()) {
        found.assign(1, {"", std::string(json)});
    }
    return found;
}

std::optional<std::string> find_property(std::string_view json, std::string_view key) {
    const std::string ending = "." + std::string(key);
    std::optional<std::string> found;
    visit_properties(json, [&](const std::string& whole, std::string_view value) {
        if (!value.empty() && value != "null" && (whole == key || (!found && whole.ends_with(ending)))) {
            found = value;
        }
        return whole != key;
    });
    return found;
}

std::string find_class(std::string_view json) {
    constexpr auto ifc_keys = std::to_array<std::string_view>(
        {"type", "Type", "ifcType", "IfcType", "ifc_type", "ifcClass", "IfcClass", "ifc_class", "IfcEntity"});
    std::string found;
    // Searching is far quicker than parsing.
    if (json.find("\"class\"") != std::string_view::npos || json.find("\"Ifc") != std::string_view::npos) {
        visit_properties(json, [&](const std::string& key, std::string_view value) {
            found = key == "class" || (value.starts_with("Ifc") && std::ranges::count(ifc_keys, key) > 0) ? value : "";
            return found.empty();
        });
    }
    return found;
}

}  // namespace bindery
