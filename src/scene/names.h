#pragma once

#include <set>
#include <string>
#include <string_view>

#include "scene/hierarchy.h"
#include "scene/text_index.h"

namespace bindery::scene {

/// The names of nodes. A file's stay in its model, and cost nothing until one is looked up.
/// A file's node without a name goes by its mesh's.
class NodeNames {
public:
    explicit NodeNames(const Hierarchy& hierarchy) : hierarchy_(hierarchy) {}

    /// For added nodes.
    void add(uint32_t slot, const std::string& name);
    void remove(uint32_t slot);
    void remove_file(const FileSlots& file) { indices_.erase(file.serial); }

    const std::string& name(uint32_t slot) const;
    const std::string& class_name(uint32_t slot);
    /// The lowest slot with this name, those of files first. Within a file, a node's own name wins over a mesh's.
    /// Throws ErrorCode::NotFound.
    uint32_t find(std::string_view name);
    /// The slots of Scene::find_all and Scene::search, in rising order.
    std::vector<uint32_t> find_all(std::string_view wildcards);
    std::vector<uint32_t> search(std::string_view words);

private:
    /// Each is made when first needed.
    struct FileIndices {
        std::vector<uint64_t> names;  ///< A name's hash in the high bits and its node in the low, sorted.
        std::optional<TextIndex> text;
        std::vector<std::string> classes;  ///< By node, if any has extras.
    };

    const std::vector<std::string>& classes_of(const FileSlots& file);
    uint32_t find_in_file(const FileSlots& file, std::string_view name);
    template <class InFile, class Accepts>
    std::vector<uint32_t> gather(const InFile& find_in_file, const Accepts& accepts_added) const;

    const Hierarchy& hierarchy_;
    std::map<uint32_t, FileIndices> indices_;  ///< By serial.
    std::map<uint32_t, std::string> added_;    ///< By slot.
    std::set<std::pair<std::string_view, uint32_t>> added_index_;
};

/// These return an index into `names`, which are those of one `kind` of thing, such as "camera".
/// They throw ErrorCode::NotFound with the choices.
uint32_t checked_index(std::string_view kind, uint32_t index, std::span<const std::string> names);
/// A whole number that is no name is an index.
uint32_t find_name(std::string_view kind, std::string_view name, std::span<const std::string> names);

}  // namespace bindery::scene
