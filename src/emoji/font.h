#pragma once

// All that Bindery needs of an emoji font. A platform that draws emoji by itself replaces font.cpp.

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

namespace bindery::emoji {

/// A square picture of one emoji.
struct Glyph {
    uint32_t side = 0;
    /// Writes RGBA with straight alpha. Any thread may call it, and it outlives the font.
    std::function<void(std::span<uint8_t>)> draw;
};

/// One thread at a time may use a font.
class Font {
public:
    Font();
    Font(const Font&) = delete;
    Font& operator=(const Font&) = delete;
    ~Font();

    /// Whether the characters, in UTF-8, are one emoji of this font. Variation selectors make no difference.
    bool has(std::string_view characters);
    /// Throws ErrorCode::NotFound unless the font has them.
    Glyph find(std::string_view characters);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace bindery::emoji
