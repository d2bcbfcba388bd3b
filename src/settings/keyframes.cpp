#include "settings/keyframes.h"

#include <glm/trigonometric.hpp>

#include "settings/text.h"

namespace bindery::settings {

std::optional<Keyframe> parse_keyframe(std::string_view words) {
    Keyframe key;
    std::optional<double> time;
    std::optional<DVec3> eye;
    for (const std::string_view word : split(words, ' ')) {
        const std::string_view value = word.substr(word.find('=') + 1);
        const std::optional<double> number = parse_number(value);
        const std::optional<DVec3> point = parse_point(value);
        if (word.starts_with("time=") && !time && number >= 0) {
            time = number;
        } else if (word.starts_with("eye=") && !eye && point) {
            eye = point;
        } else if (word.starts_with("target=") && !key.target && point) {
            key.target = point;
        } else if (word.starts_with("fov=") && !key.yfov && number >= 0.001 && number <= 179.999) {
            key.yfov = glm::radians(*number);
        } else if (!word.empty()) {
            return {};
        }
    }
    return time && eye ? std::optional(Keyframe{*time, *eye, key.target, key.yfov}) : std::nullopt;
}

}  // namespace bindery::settings
