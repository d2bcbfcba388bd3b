// ccache:disable, because the cache does not see the files that the assembler includes.

#include "emoji/embedded.h"

#include "base/embed.h"

BINDERY_EMBED(bindery_emoji_font, BINDERY_EMOJI_FONT);
BINDERY_EMBED(bindery_emoji_names, BINDERY_EMOJI_NAMES);

namespace bindery::emoji {

std::string_view font_file() {
    return {&bindery_emoji_font_begin[0], &bindery_emoji_font_end[0]};
}

std::string_view names_file() {
    return {&bindery_emoji_names_begin[0], &bindery_emoji_names_end[0]};
}

}  // namespace bindery::emoji
