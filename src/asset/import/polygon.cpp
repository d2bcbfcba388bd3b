#include "asset/import/polygon.h"

#include <algorithm>
#include <array>
#include <glm/geometric.hpp>
#include <numeric>
#include <vector>

namespace bindery::asset {
namespace {

/// A polygon, seen against its normal.
class Outline {
public:
    explicit Outline(std::span<const Vec3> corners) : corners_(corners) {
        for (uint32_t i = 2; i < corners.size(); ++i) {
            normal_ += glm::cross(side(0, i - 1), side(0, i));
        }
    }

    /// Positive where the three turn as the polygon does.
    double turn(uint32_t a, uint32_t b, uint32_t c) const {
        return glm::dot(glm::cross(side(a, b), side(a, c)), normal_);
    }

    bool is_convex() const {
        const auto size = static_cast<uint32_t>(corners_.size());
        for (uint32_t i = 0; i < size; ++i) {
            if (turn(i, (i + 1) % size, (i + 2) % size) < 0) {
                return false;
            }
        }
        return true;
    }

    bool is_ear(uint32_t a, uint32_t b, uint32_t c, std::span<const uint32_t> others) const {
        return turn(a, b, c) > 0 && std::ranges::none_of(others, [&](uint32_t other) {
                   const Vec3& point = corners_[other];
                   const bool is_corner = point == corners_[a] || point == corners_[b] || point == corners_[c];
                   return !is_corner && turn(a, b, other) >= 0 && turn(b, c, other) >= 0 && turn(c, a, other) >= 0;
               });
    }

private:
    DVec3 side(uint32_t from, uint32_t to) const { return DVec3(corners_[to]) - DVec3(corners_[from]); }

    std::span<const Vec3> corners_;
    DVec3 normal_{0};
};

}  // namespace

void triangulate_polygon(std::span<const Vec3> corners, uint32_t* triangles) {
    const auto add = [&](uint32_t a, uint32_t b, uint32_t c) {
        triangles = std::ranges::copy(std::array{a, b, c}, triangles).out;
    };
    constexpr size_t most_clipped = 1024;
    const Outline outline(corners);
    if (corners.size() > most_clipped || outline.is_convex()) {
        for (uint32_t i = 2; i < corners.size(); ++i) {
            add(0, i - 1, i);
        }
        return;
    }
    std::vector<uint32_t> left(corners.size());
    std::iota(left.begin(), left.end(), 0U);
    // Stepping back after each ear visits its neighbours, which alone can have become ears.
    for (size_t at = 0, tries = 0; left.size() > 3 && tries < 8 * corners.size(); ++tries) {
        const uint32_t before = left[(at + left.size() - 1) % left.size()];
        const uint32_t after = left[(at + 1) % left.size()];
        if (outline.is_ear(before, left[at], after, left)) {
            add(before, left[at], after);
            left.erase(left.begin() + static_cast<ptrdiff_t>(at));
            at = (at + left.size() - 1) % left.size();
        } else {
            at = (at + 1) % left.size();
        }
    }
    for (size_t i = 2; i < left.size(); ++i) {
        add(left[0], left[i - 1], left[i]);
    }
}

}  // namespace bindery::asset
