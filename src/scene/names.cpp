#include "scene/names.h"

#include <bindery/properties.h>

#include "asset/extras.h"
#include "base/letter_case.h"
#include "base/parallel.h"
#include "base/parse.h"
#include "base/text.h"
#include "scene/matching.h"

namespace bindery::scene {
namespace {

constexpr size_t most_listed = 20;

uint64_t index_key(std::string_view name, uint32_t slot) {
    return uint64_t{std::hash<std::string_view>()(name)} << 32U | slot;
}

std::string named(std::string_view name) {
    return text("named \"{}\"", name);
}

/// `choices` describes the first of `count` things.
[[noreturn]] void fail_with_choices(std::string_view kind, std::string_view wanted,
                                    std::span<const std::string> choices, size_t count) {
    std::string list = count == 0 ? "there are none" : "the choices are ";
    for (size_t i = 0; i < choices.size(); ++i) {
        list += i == 0 ? choices[i] : ", " + choices[i];
    }
    if (count > choices.size()) {
        list += text(" and {} more", count - choices.size());
    }
    fail(ErrorCode::NotFound, "no {} {}; {}", kind, wanted, list);
}

[[noreturn]] void fail_not_found(std::string_view kind, std::string_view wanted, std::span<const std::string> names) {
    std::vector<std::string> choices;
    for (size_t i = 0; i < std::min(names.size(), most_listed); ++i) {
        choices.push_back(names[i].empty() ? text("{}", i) : text("{} \"{}\"", i, names[i]));
    }
    fail_with_choices(kind, wanted, choices, names.size());
}

}  // namespace

void NodeNames::add(uint32_t slot, const std::string& name) {
    if (!name.empty()) {
        added_index_.emplace(added_[slot] = name, slot);
    }
}

void NodeNames::remove(uint32_t slot) {
    if (const auto entry = added_.find(slot); entry != added_.end()) {
        added_index_.erase({entry->second, slot});
        added_.erase(entry);
    }
}

const std::string& NodeNames::name(uint32_t slot) const {
    static const std::string unnamed;
    if (const FileSlots* file = hierarchy_.file_at(slot)) {
        return file->model->node_name(slot - file->slots.first);
    }
    const auto entry = added_.find(slot);
    return entry == added_.end() ? unnamed : entry->second;
}

const std::vector<std::string>& NodeNames::classes_of(const FileSlots& file) {
    const asset::Model& model = *file.model;
    std::vector<std::string>& classes = indices_[file.serial].classes;
    if (classes.empty() && !model.node_extras.empty()) {
        classes.resize(model.nodes.size());
        parallel_for_each(classes.size(), 1024,
                          [&](size_t node) { classes[node] = find_class(asset::extras_of(model, node)); });
    }
    return classes;
}

const std::string& NodeNames::class_name(uint32_t slot) {
    static const std::string no_class;
    const FileSlots* file = hierarchy_.file_at(slot);
    return file == nullptr || file->model->node_extras.empty() ? no_class : classes_of(*file)[slot - file->slots.first];
}

uint32_t NodeNames::find_in_file(const FileSlots& file, std::string_view name) {
    const std::vector<asset::Node>& nodes = file.model->nodes;
    std::vector<uint64_t>& index = indices_[file.serial].names;
    if (index.size() < nodes.size()) {
        index.resize(nodes.size());
        for (uint32_t node = 0; node < nodes.size(); ++node) {
            index[node] = index_key(file.model->node_name(node), node);
        }
        std::sort(index.begin(), index.end());
    }
    const uint64_t last_key = index_key(name, none);
    auto entry = std::lower_bound(index.begin(), index.end(), index_key(name, 0));
    uint32_t by_mesh = none;
    for (; entry != index.end() && *entry <= last_key; ++entry) {
        const auto node = static_cast<uint32_t>(*entry);
        if (hierarchy_.is_node(file.slots.first + node) && file.model->node_name(node) == name) {
            if (!nodes[node].name.empty()) {
                return file.slots.first + node;
            }
            by_mesh = std::min(by_mesh, file.slots.first + node);
        }
    }
    return by_mesh;
}

template <class InFile, class Accepts>
std::vector<uint32_t> NodeNames::gather(const InFile& find_in_file, const Accepts& accepts_added) const {
    std::vector<uint32_t> slots;
    for (const auto& [first, file] : hierarchy_.files()) {
        for (const uint32_t node : find_in_file(file)) {
            slots.push_back(first + node);
        }
    }
    const size_t in_files = slots.size();
    for (const auto& [slot, name] : added_) {
        if (accepts_added(name)) {
            slots.push_back(slot);
        }
    }
    std::inplace_merge(slots.begin(), slots.begin() + in_files, slots.end());
    std::erase_if(slots, [&](uint32_t slot) { return !hierarchy_.is_drawn_node(slot); });
    return slots;
}

std::vector<uint32_t> NodeNames::find_all(std::string_view wildcards) {
    const Pattern pattern(wildcards);
    if (!wildcards.empty() && pattern.matches("")) {
        std::vector<uint32_t> all;
        for (uint32_t slot = 0; slot < hierarchy_.size(); ++slot) {
            if (hierarchy_.is_drawn_node(slot)) {
                all.push_back(slot);
            }
        }
        return all;
    }
    const auto matches = [&](const std::string& name) { return !name.empty() && pattern.matches(name); };
    const auto in_file = [&](const FileSlots& file) {
        const std::vector<std::string>& classes = classes_of(file);
        std::vector<uint32_t> nodes;
        for (uint32_t node = 0; node < file.model->nodes.size(); ++node) {
            if (matches(file.model->node_name(node)) || (!classes.empty() && matches(classes[node]))) {
                nodes.push_back(node);
            }
        }
        return nodes;
    };
    return gather(in_file, matches);
}

std::vector<uint32_t> NodeNames::search(std::string_view words) {
    if (words.empty()) {
        return {};
    }
    const std::string wanted = folded(words);
    const auto in_file = [&](const FileSlots& file) {
        std::optional<TextIndex>& index = indices_[file.serial].text;
        return (index ? *index : index.emplace(*file.model)).find(wanted);
    };
    return gather(in_file,
                  [&](const std::string& name) { return find_text(folded(name), wanted) != std::string::npos; });
}

uint32_t NodeNames::find(std::string_view name) {
    for (const auto& [first, file] : hierarchy_.files()) {
        if (const uint32_t slot = name.empty() ? none : find_in_file(file, name); slot != none) {
            return slot;
        }
    }
    if (const auto entry = added_index_.lower_bound({name, 0}); entry != added_index_.end() && entry->first == name) {
        return entry->second;
    }
    std::vector<std::string> choices;
    size_t count = 0;
    for (uint32_t slot = 0; slot < hierarchy_.size(); ++slot) {
        if (hierarchy_.is_node(slot) && !this->name(slot).empty() && ++count <= most_listed) {
            choices.push_back(text("\"{}\"", this->name(slot)));
        }
    }
    fail_with_choices("node", named(name), choices, count);
}

uint32_t checked_index(std::string_view kind, uint32_t index, std::span<const std::string> names) {
    if (index >= names.size()) {
        fail_not_found(kind, text("{}", index), names);
    }
    return index;
}

uint32_t find_name(std::string_view kind, std::string_view name, std::span<const std::string> names) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (!name.empty() && found != names.end()) {
        return found - names.begin();
    }
    const std::optional<uint32_t> index = parse_integer<uint32_t>(name);
    if (!index) {
        fail_not_found(kind, named(name), names);
    }
    return checked_index(kind, *index, names);
}

}  // namespace bindery::scene
