#include "common/marks.h"

#include <algorithm>
#include <glm/geometric.hpp>

namespace bindery::app {
namespace {

constexpr Vec3 marker_color{255, 176, 46};

/// A single-stroke font, as on technical drawings. Each pair of digits is a point on a grid of 4 by 8, from the top
/// left.
constexpr std::string_view lettered = "0123456789.m";
constexpr auto glyphs = std::to_array<std::string_view>(
    {"103041473818070110", "122028", "01103041430848", "01103041433424344547381807", "38300646", "400003334447381807",
     "30100107183847453404", "004018", "14030110304143341405071838474534", "18384741301001031444", "2828",
     "08030413242824334448"});
constexpr float glyph_advance = 6;

/// With round ends. The photo's alpha is straight.
void draw_stroke(Image& photo, Vec2 from, Vec2 to, float radius, const Vec3& color, float opacity = 1.0F) {
    const Vec2 size(photo.width, photo.height);
    const glm::uvec2 low(glm::clamp(glm::min(from, to) - radius - 1.0F, Vec2(0.0F), size));
    const glm::uvec2 high(glm::clamp(glm::max(from, to) + radius + 1.0F, Vec2(0.0F), size));
    const Vec2 along = to - from;
    for (uint32_t y = low.y; y < high.y; ++y) {
        for (uint32_t x = low.x; x < high.x; ++x) {
            const Vec2 offset = Vec2(x, y) + 0.5F - from;
            const float share = std::clamp(glm::dot(offset, along) / (glm::dot(along, along) + 1e-9F), 0.0F, 1.0F);
            const float alpha = opacity * std::min(radius + 0.5F - glm::distance(offset, share * along), 1.0F);
            if (!(alpha > 0)) {
                continue;
            }
            uint8_t* pixel = &photo.pixels[4 * (size_t{y} * photo.width + x)];
            const float behind = (1 - alpha) * static_cast<float>(pixel[3]) / 255;
            for (int channel = 0; channel < 3; ++channel) {
                pixel[channel] = static_cast<uint8_t>(std::lround(
                    (color[channel] * alpha + static_cast<float>(pixel[channel]) * behind) / (alpha + behind)));
            }
            pixel[3] = static_cast<uint8_t>(std::lround(255 * (alpha + behind)));
        }
    }
}

/// `unit` is a step of the font's grid, in pixels.
void draw_label(Image& photo, std::string_view label, Vec2 middle, float unit) {
    const Vec2 half(0.5F * unit * (glyph_advance * static_cast<float>(label.size()) - 2), 0);
    draw_stroke(photo, middle - half + Vec2(unit, 0), middle + half - Vec2(unit, 0), 7.5F * unit, marker_color);
    Vec2 corner = middle - half - Vec2(0, 4 * unit);
    for (const char letter : label) {
        const size_t index = lettered.find(letter);
        const std::string_view points = index < glyphs.size() ? glyphs[index] : "";
        const auto point = [&](size_t at) { return corner + unit * Vec2(points[at] - '0', points[at + 1] - '0'); };
        for (size_t at = 2; at < points.size(); at += 2) {
            draw_stroke(photo, point(at - 2), point(at), (letter == '.' ? 0.8F : 0.55F) * unit, Vec3(0.0F));
        }
        corner.x += glyph_advance * unit;
    }
}

}  // namespace

void draw_marks(Image& photo, std::span<const Segment> lines) {
    const float unit = std::max(static_cast<float>(photo.height) / 600, 1.2F);
    for (const bool is_outline : {true, false}) {
        for (const Segment& line : lines) {
            if (line.in_photo) {
                is_outline ? draw_stroke(photo, line.from, line.to, 1.6F * unit, Vec3(0.0F), 0.4F)
                           : draw_stroke(photo, line.from, line.to, 0.8F * unit, marker_color);
            }
        }
    }
    for (const Segment& line : lines) {
        if (line.in_photo && !line.label.empty()) {
            draw_label(photo, line.label, 0.5F * (line.from + line.to), unit);
        }
    }
}

}  // namespace bindery::app
