#pragma once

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
    bool denoise = true;
    bool adaptive = true;  ///< Whether pixels whose noise can no longer be seen take fewer samples.
    /// The diameter of a perspective lens, as a share of the distance in focus. With 0, all is sharp.
    float aperture = 0.0F;
    /// That distance, along the view's axis. By default, what is in the middle of the picture is in focus.
    std::optional<float> focus;

    bool operator==(const Trace&) const = default;
};

}  // namespace bindery
