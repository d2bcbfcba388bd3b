// ccache:disable, because the cache does not see the files that the assembler includes.

#include "request/lettering.h"

#include <freetype/freetype.h>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include "base/embed.h"
#include "base/owned.h"
#include "base/text.h"

BINDERY_EMBED(bindery_text_font, BINDERY_UI_FONT);

namespace bindery {
namespace {

std::u32string code_points_of(std::string_view words) {
    constexpr size_t most = 256;
    std::u32string points;
    rapidjson::MemoryStream stream(words.data(), words.size());
    for (unsigned point = 0; stream.Tell() < words.size() && points.size() < most;) {
        points += rapidjson::UTF8<>::Decode(stream, &point) ? std::max<char32_t>(point, ' ') : U'?';
    }
    return points;
}

}  // namespace

struct Lettering::Font {
    /// Null if it cannot be drawn.
    FT_GlyphSlot glyph(char32_t point) const {
        return FT_Load_Char(face, point, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT) == 0 ? face->glyph : nullptr;
    }

    int width_of(std::u32string_view points) const {
        FT_Pos width = 0;
        for (const char32_t point : points) {
            width += glyph(point) != nullptr ? face->glyph->advance.x : 0;
        }
        return static_cast<int>(width / 64);
    }

    Owned<FT_LibraryRec_, FT_Done_FreeType> library;
    FT_Face face = nullptr;  ///< The library owns it.
};

Lettering::Lettering(Image& picture, int size) : picture_(picture), font_(std::make_unique<Font>()) {
    const std::string_view file(&bindery_text_font_begin[0], &bindery_text_font_end[0]);
    FT_Library library = nullptr;
    const FT_Error error = FT_Init_FreeType(&library);
    font_->library.reset(library);
    if (error != 0 || FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(file.data()), std::ssize(file), 0,
                                         &font_->face) != 0) {
        fail(ErrorCode::OutOfMemory, "FreeType cannot open the font");
    }
    FT_Set_Pixel_Sizes(font_->face, 0, size);
}

Lettering::~Lettering() = default;

void Lettering::blend(glm::ivec2 pixel, const Rgb& color, double opacity) {
    if (static_cast<uint32_t>(pixel.x) >= picture_.width || static_cast<uint32_t>(pixel.y) >= picture_.height ||
        opacity <= 0) {
        return;
    }
    uint8_t* under = &picture_.pixels[4 * (size_t{picture_.width} * pixel.y + pixel.x)];
    const double shows = under[3] / 255.0 * (1 - opacity);
    for (size_t channel = 0; channel < 3; ++channel) {
        under[channel] = std::lround((color.at(channel) * opacity + under[channel] * shows) / (opacity + shows));
    }
    under[3] = std::lround(255 * (opacity + shows));
}

void Lettering::fill(glm::ivec2 corner, glm::ivec2 size, const Rgb& color, double opacity) {
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            blend(corner + glm::ivec2(x, y), color, opacity);
        }
    }
}

int Lettering::width_of(std::string_view words) const {
    return font_->width_of(code_points_of(words));
}

void Lettering::write(glm::ivec2 start, std::string_view words, const Rgb& color, int max_width) {
    std::u32string points = code_points_of(words);
    if (font_->width_of(points) > max_width) {
        size_t kept = 0;
        for (int width = font_->width_of(U"…");
             (width += font_->width_of({&points[kept], 1})) <= max_width && kept + 1 < points.size();) {
            ++kept;
        }
        points = points.substr(0, kept) + U"…";
    }
    for (const char32_t point : points) {
        if (const FT_GlyphSlotRec* glyph = font_->glyph(point)) {
            const FT_Bitmap& bitmap = glyph->bitmap;
            for (int y = 0; y < static_cast<int>(bitmap.rows); ++y) {
                for (int x = 0; x < static_cast<int>(bitmap.width); ++x) {
                    blend(start + glm::ivec2(glyph->bitmap_left + x, y - glyph->bitmap_top), color,
                          bitmap.buffer[y * bitmap.pitch + x] / 255.0);
                }
            }
            start.x += static_cast<int>(glyph->advance.x / 64);
        }
    }
}

}  // namespace bindery
