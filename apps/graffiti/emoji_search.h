#pragma once

#include <bindery/emoji.h>

#include <algorithm>

#include "common/text.h"

namespace bindery::app {

/// The emoji whose names have the words, best first, or the one that is typed itself. No words find all.
inline std::vector<const Emoji*> search_emoji(const std::vector<Emoji>& all, std::string_view words) {
    const Query query(words);
    std::vector<std::pair<int, const Emoji*>> ranked;
    for (const Emoji& emoji : all) {
        if (emoji.characters == words || query.matches(emoji.name)) {
            // Five tones of each person would crowd out everything else.
            const int rank = 2 * query.rank(emoji.name) + (emoji.name.find("skin tone") != std::string::npos ? 1 : 0);
            ranked.emplace_back(rank, &emoji);
        }
    }
    std::ranges::sort(ranked);
    std::vector<const Emoji*> found(ranked.size());
    std::ranges::transform(ranked, found.begin(), [](const auto& entry) { return entry.second; });
    return found;
}

}  // namespace bindery::app
