#pragma once

#include <bindery/image.h>

#include <string>
#include <string_view>
#include <vector>

namespace bindery {

struct Emoji {
    std::string characters;  ///< UTF-8.
    std::string name;        ///< In English, for searching.
};

/// Every emoji that `draw_emoji` can draw, joined sequences, skin tones and flags included. Faces come first.
std::vector<Emoji> list_emoji();

/// From Noto Color Emoji, in a square of the font's own size. Any thread may call it. Throws ErrorCode::NotFound unless
/// the characters are one emoji.
Image draw_emoji(std::string_view characters);

}  // namespace bindery
