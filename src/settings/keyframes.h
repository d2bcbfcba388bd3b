#pragma once

// The values of the setting `keyframe`.

#include <bindery/math.h>

#include <optional>
#include <string_view>

namespace bindery::settings {

struct Keyframe {
    double time = 0.0;
    DVec3 eye{0.0};
    std::optional<DVec3> target;
    std::optional<double> yfov;  ///< In radians.
};

/// From "time=2 eye=0,1,4 target=0,1,0 fov=40", of which the last two may be left out. Returns nothing for other text.
std::optional<Keyframe> parse_keyframe(std::string_view words);

}  // namespace bindery::settings
