#include "scene/matching.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

namespace bindery::scene {
namespace {

/// Every `step`th code point from `first` to `last` is a capital, whose small letter is `distance` further on.
struct Capitals {
    uint16_t first;
    uint16_t last;
    int16_t distance;
    uint16_t step;
};

/// From Unicode's simple case folding, for letters that take two bytes in both cases.
constexpr auto capitals = std::to_array<Capitals>({
    {0x0c0, 0x0d6, 32, 1}, {0x0d8, 0x0de, 32, 1},   {0x100, 0x12e, 1, 2},  {0x132, 0x136, 1, 2},  {0x139, 0x147, 1, 2},
    {0x14a, 0x176, 1, 2},  {0x178, 0x178, -121, 1}, {0x179, 0x17d, 1, 2},  {0x218, 0x21a, 1, 2},  {0x386, 0x386, 38, 1},
    {0x388, 0x38a, 37, 1}, {0x38c, 0x38c, 64, 1},   {0x38e, 0x38f, 63, 1}, {0x391, 0x3a1, 32, 1}, {0x3a3, 0x3ab, 32, 1},
    {0x3c2, 0x3c2, 1, 1},  {0x400, 0x40f, 80, 1},   {0x410, 0x42f, 32, 1}, {0x48a, 0x4be, 1, 2},
});

uint32_t folded_letter(uint32_t letter) {
    const auto range = std::ranges::lower_bound(capitals, letter, {}, &Capitals::last);
    const bool is_capital =
        range != capitals.end() && letter >= range->first && (letter - range->first) % range->step == 0;
    return is_capital ? letter + range->distance : letter;
}

}  // namespace

size_t find_text(std::string_view text, std::string_view wanted) {
    if (wanted.size() > text.size()) {
        return std::string_view::npos;
    }
    const void* found = memmem(text.data(), text.size(), wanted.data(), wanted.size());
    return found == nullptr ? std::string_view::npos : static_cast<const char*>(found) - text.data();
}

void fold(std::string& text) {
    for (size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<uint8_t>(text[i]);
        if (byte < 0x80) {
            text[i] = static_cast<char>(byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte);
        } else if (const auto next = static_cast<uint8_t>(text[i + 1]); byte >> 5U == 6 && next >> 6U == 2) {
            const uint32_t letter = folded_letter((byte & 31U) << 6U | (next & 63U));
            text[i] = static_cast<char>(0xc0U | letter >> 6U);
            text[++i] = static_cast<char>(0x80U | (letter & 63U));
        }
    }
}

std::string folded(std::string_view text) {
    std::string result(text);
    fold(result);
    return result;
}

Pattern::Pattern(std::string_view wildcards)
    : start_(wildcards.substr(0, wildcards.find('*'))), has_stars_(start_.size() < wildcards.size()) {
    for (wildcards.remove_prefix(start_.size()); !wildcards.empty(); wildcards.remove_prefix(end_.size())) {
        if (!end_.empty()) {
            middle_.push_back(end_);
        }
        wildcards.remove_prefix(1);
        end_ = wildcards.substr(0, wildcards.find('*'));
    }
}

// Taking each piece at its first place leaves the most room for the rest, so nothing is ever tried again.
bool Pattern::matches(std::string_view name) const {
    if (!has_stars_) {
        return name == start_;
    }
    if (name.size() < start_.size() + end_.size() || !name.starts_with(start_) || !name.ends_with(end_)) {
        return false;
    }
    name = name.substr(start_.size(), name.size() - start_.size() - end_.size());
    for (const std::string_view piece : middle_) {
        const size_t at = find_text(name, piece);
        if (at == std::string_view::npos) {
            return false;
        }
        name.remove_prefix(at + piece.size());
    }
    return true;
}

}  // namespace bindery::scene
