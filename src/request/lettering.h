#pragma once

#include <bindery/image.h>
#include <bindery/parts.h>

#include <memory>

namespace bindery {

/// Draws boxes and lines of text on a picture. What lies outside it is cut off.
class Lettering {
public:
    /// `size` is the font's, in pixels.
    Lettering(Image& picture, int size);
    Lettering(const Lettering&) = delete;
    Lettering& operator=(const Lettering&) = delete;
    ~Lettering();

    void fill(glm::ivec2 corner, glm::ivec2 size, const Rgb& color, double opacity = 1);
    int width_of(std::string_view words) const;
    /// `start` is on the baseline. Text that would be wider than `max_width` ends in an ellipsis.
    void write(glm::ivec2 start, std::string_view words, const Rgb& color, int max_width = INT32_MAX);

private:
    struct Font;

    void blend(glm::ivec2 pixel, const Rgb& color, double opacity);

    Image& picture_;
    std::unique_ptr<Font> font_;
};

}  // namespace bindery
