#pragma once

#include <deque>
#include <set>
#include <string>
#include <string_view>

#include "scene/hierarchy.h"

namespace bindery::scene {

/// The names of nodes. The file's stay in the model, and cost nothing until one is looked up.
class NodeNames {
public:
    /// Slots from the hierarchy's present size on are those of added nodes.
    NodeNames(const asset::Model& model, const Hierarchy& hierarchy)
        : model_(model), hierarchy_(hierarchy), first_added_(hierarchy.size()) {}

    void add(uint32_t slot, const std::string& name);
    void remove(uint32_t slot);
    const std::string& name(uint32_t slot) const;
    /// The lowest slot with this name. Throws ErrorCode::NotFound.
    uint32_t find(std::string_view name);

private:
    uint32_t find_in_file(std::string_view name);

    const asset::Model& model_;
    const Hierarchy& hierarchy_;
    size_t first_added_;
    std::vector<uint64_t> file_index_;  ///< A name's hash above its slot, sorted.
    std::deque<std::string> added_;
    std::set<std::pair<std::string_view, uint32_t>> added_index_;
};

/// These return an index into `names`, which are those of one `kind` of thing, such as "camera".
/// They throw ErrorCode::NotFound with the choices.
uint32_t checked_index(std::string_view kind, uint32_t index, std::span<const std::string> names);
uint32_t find_name(std::string_view kind, std::string_view name, std::span<const std::string> names);

}  // namespace bindery::scene
