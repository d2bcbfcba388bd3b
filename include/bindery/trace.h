#pragma once

#include <bindery/math.h>

#include <cstdint>
#include <optional>

namespace bindery {

/// Path tracing, which finds shadows, reflections and bounced light. See docs/tracing.md.
struct Trace {
    static constexpr uint32_t max_samples = 1U << 20U;

    /// For each pixel; with 0, the picture is rasterised. A frame that differs from the last one only in having more
    /// goes on from it, and gives the same bytes as if it had not.
    uint32_t samples = 0;
    uint32_t seed = 0;
    /// A floor under the scene. It is unseen but for the shadows on it, and reflects light as matte grey does.
    bool ground = false;
    DVec3 up{0.0, 1.0, 0.0};             ///< The floor's normal, of any length but zero.
    std::optional<double> ground_level;  ///< Its height along `up`. By default it lies just under all that is visible.

    bool operator==(const Trace&) const = default;
};

}  // namespace bindery
