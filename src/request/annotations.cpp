#include "request/annotations.h"

#include <cmath>

#include "base/text.h"
#include "request/lettering.h"

namespace bindery {
namespace {

// On white paper they can be read over any background.
constexpr Rgb paper{255, 255, 255};
constexpr Rgb ink{30, 32, 36};
constexpr Rgb faint_ink{105, 110, 118};
constexpr double paper_opacity = 0.92;

int font_size_for(const Image& picture) {
    return static_cast<int>(std::max(std::min(picture.width / 64, picture.height / 40), 9U));
}

/// The largest of 1, 2 and 5 times a power of ten that is at most this.
double round_length(double most) {
    const double power = std::pow(10.0, std::floor(std::log10(most)));
    return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

}  // namespace

void draw_legend(Image& picture, const std::string& title, std::span<const LegendEntry> legend) {
    const int em = font_size_for(picture);
    const int row = em * 3 / 2;
    const auto room = static_cast<size_t>(std::max((static_cast<int>(picture.height) - 3 * em) / row - 1, 2));
    const size_t shown = legend.size() > room ? room - 1 : legend.size();
    const glm::ivec2 size(legend_share * picture.width - em,
                          row * static_cast<int>(1 + std::min(legend.size(), room)) + em);
    const glm::ivec2 corner(static_cast<int>(picture.width) - em - size.x, em);

    Lettering pen(picture, em);
    pen.fill(corner, size, paper, paper_opacity);
    glm::ivec2 at = corner + glm::ivec2(em * 3 / 4, row);
    const int width = size.x - em * 3 / 2;
    pen.write(at, title, faint_ink, width);
    for (const LegendEntry& entry : legend.first(shown)) {
        at.y += row;
        const std::string count = text("{}", entry.count);
        pen.fill(at - glm::ivec2(0, em * 7 / 8), glm::ivec2(em), entry.color);
        pen.write(at + glm::ivec2(row, 0), entry.label, ink, width - row - pen.width_of(count) - em / 2);
        pen.write(at + glm::ivec2(width - pen.width_of(count), 0), count, faint_ink);
    }
    if (shown < legend.size()) {
        pen.write(at + glm::ivec2(0, row), text("and {} more", legend.size() - shown), faint_ink, width);
    }
}

void draw_scale_bar(Image& picture, double pixels_per_unit) {
    const int em = font_size_for(picture);
    const double length = round_length(picture.width / 4.0 / pixels_per_unit);
    const std::string label = length < 1 ? text("{:g} mm", 1000 * length) : text("{:g} m", length);
    const auto width = static_cast<int>(std::lround(length * pixels_per_unit));
    const int line = std::max(em / 12, 1);
    const glm::ivec2 corner(em, static_cast<int>(picture.height) - em * 3 / 2);

    Lettering pen(picture, em);
    pen.fill(corner - em / 2, {width + pen.width_of(label) + em * 3 / 2, em * 3 / 2}, paper, paper_opacity);
    pen.fill(corner, {width, em / 2}, ink);
    // Every other fifth, or quarter, is left open.
    const int parts = label.starts_with('2') ? 4 : 5;
    for (int part = 1; part < parts; part += 2) {
        const int start = width * part / parts;
        pen.fill(corner + glm::ivec2(start, line),
                 {std::min(width * (part + 1) / parts, width - line) - start, em / 2 - 2 * line}, paper);
    }
    pen.write(corner + glm::ivec2(width + em / 2, em * 5 / 8), label, ink);
}

}  // namespace bindery
