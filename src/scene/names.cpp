#include "scene/names.h"

#include "base/text.h"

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
    added_.resize(hierarchy_.size() - first_added_);
    added_[slot - first_added_] = name;
    if (!name.empty()) {
        added_index_.emplace(added_[slot - first_added_], slot);
    }
}

void NodeNames::remove(uint32_t slot) {
    if (slot >= first_added_) {
        added_index_.erase({name(slot), slot});
    }
}

const std::string& NodeNames::name(uint32_t slot) const {
    return slot < first_added_ ? model_.nodes[slot].name : added_[slot - first_added_];
}

uint32_t NodeNames::find_in_file(std::string_view name) {
    if (file_index_.size() < model_.nodes.size()) {
        file_index_.resize(model_.nodes.size());
        for (uint32_t slot = 0; slot < model_.nodes.size(); ++slot) {
            file_index_[slot] = index_key(model_.nodes[slot].name, slot);
        }
        std::sort(file_index_.begin(), file_index_.end());
    }
    const uint64_t last_key = index_key(name, none);
    auto entry = std::lower_bound(file_index_.begin(), file_index_.end(), index_key(name, 0));
    for (; entry != file_index_.end() && *entry <= last_key; ++entry) {
        const auto slot = static_cast<uint32_t>(*entry);
        if (hierarchy_.is_node(slot) && model_.nodes[slot].name == name) {
            return slot;
        }
    }
    return none;
}

uint32_t NodeNames::find(std::string_view name) {
    if (const uint32_t slot = name.empty() ? none : find_in_file(name); slot != none) {
        return slot;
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
    if (name.empty() || found == names.end()) {
        fail_not_found(kind, named(name), names);
    }
    return found - names.begin();
}

}  // namespace bindery::scene
