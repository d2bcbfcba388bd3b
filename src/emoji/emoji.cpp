#include <bindery/emoji.h>

#include "emoji/embedded.h"
#include "emoji/font.h"

namespace bindery {

std::vector<Emoji> list_emoji() {
    emoji::Font font;
    std::vector<Emoji> all;
    for (std::string_view rest = emoji::names_file(); !rest.empty();) {
        const size_t tab = rest.find('\t');
        const size_t end = rest.find('\n');
        if (const std::string_view characters = rest.substr(0, tab); font.has(characters)) {
            all.push_back({std::string(characters), std::string(rest.substr(tab + 1, end - tab - 1))});
        }
        rest.remove_prefix(end + 1);
    }
    return all;
}

Image draw_emoji(std::string_view characters) {
    const emoji::Glyph glyph = emoji::Font().find(characters);
    Image image{glyph.side, glyph.side, std::vector<uint8_t>(size_t{4} * glyph.side * glyph.side)};
    glyph.draw(image.pixels);
    return image;
}

}  // namespace bindery
