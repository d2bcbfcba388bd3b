#pragma once

#include <bindery/image.h>
#include <bindery/math.h>

#include <vector>

namespace bindery::scenes {

struct Box {
    Vec3 low;
    Vec3 high;

    bool operator==(const Box&) const = default;
};

/// The light in a hall with a skylight: a painter's rules, cheap enough to bake at start-up.
struct Daylight {
    /// A lamp that washes a wall.
    struct Spot {
        Vec3 position;
        Vec3 direction;
    };

    Box hall;
    Vec2 skylight;  ///< Half its size in X and Z.
    Vec2 pane;      ///< From one glazing bar to the next.
    std::vector<Box> furniture;
    std::vector<Spot> spots;

    /// The share of `surroundings` that reaches a point.
    float at(const Vec3& point, const Vec3& normal) const;
    /// The same rules, without what is too far from `region` to matter, or is `region` itself.
    Daylight around(const Box& region) const;

    /// The hall as seen from its middle, as bright as its sunniest spot needs.
    static HdrImage surroundings();

private:
    float openness(const Vec3& point, const Vec3& normal) const;
    float sunshine(const Vec3& point, const Vec3& normal) const;
    float lamplight(const Vec3& point, const Vec3& normal) const;
};

}  // namespace bindery::scenes
