#pragma once

#include <bindery/math.h>

#include <array>
#include <vector>

namespace bindery {

/// Cuts away the side that `normal` points to. A surface that lies in the plane stays.
struct SectionPlane {
    DVec3 point{0.0};
    DVec3 normal{0.0, 1.0, 0.0};  ///< Of any length but zero.

    bool operator==(const SectionPlane&) const = default;
};

/// Shows only what no plane cuts away. Shadows, picks and AOVs follow the cut.
struct Section {
    static constexpr size_t max_planes = 12;

    std::vector<SectionPlane> planes;
    /// Fills the cut through each node or element whose opaque triangles form a closed surface, and draws a line where
    /// another surface is cut.
    bool caps = true;
    std::array<uint8_t, 3> cap_color{200, 72, 60};  ///< sRGB. It comes out exactly on a cap that faces the camera.

    /// Six planes that keep what is inside the box.
    static Section box(const Bounds& kept) {
        return {{{kept.min, {-1, 0, 0}},
                 {kept.min, {0, -1, 0}},
                 {kept.min, {0, 0, -1}},
                 {kept.max, {1, 0, 0}},
                 {kept.max, {0, 1, 0}},
                 {kept.max, {0, 0, 1}}}};
    }

    /// `whole`, trimmed by those planes that lie along its sides. If they leave nothing of it, it comes back as it is.
    Bounds kept_part(const Bounds& whole) const;

    bool operator==(const Section&) const = default;
};

}  // namespace bindery
