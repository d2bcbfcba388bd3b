#include "scene/sampling.h"

#include <cmath>
#include <glm/geometric.hpp>

namespace bindery::scene {

// With the ends a and b an angle 2p apart and u = 2t - 1, the result lies along (a + b) + (b - a) tan(up) / tan(p).
// Euler's continued fraction gives that ratio from z = tan(p)^2, with no trigonometry and no branch:
// u / (1 + (1 - u^2) z / (3 + (4 - u^2) z / (5 + ...))).
[[gnu::flatten]] QuatLanes slerp(const QuatLanes& from, const QuatLanes& to, float t) {
    constexpr int terms = 7;
    const float u = 2.0F * t - 1.0F;
    QuatLanes result;
    for (size_t lane = 0; lane < lane_count; ++lane) {
        const Vec4 a(from[0][lane], from[1][lane], from[2][lane], from[3][lane]);
        const Vec4 either(to[0][lane], to[1][lane], to[2][lane], to[3][lane]);
        const Vec4 b = either * std::copysign(1.0F, glm::dot(a, either));
        const float z = glm::dot(b - a, b - a) / glm::dot(a + b, a + b);
        float numerator = 2 * terms + 1;
        float denominator = 1.0F;
        for (int k = terms; k > 0; --k) {
            const float tail = (static_cast<float>(k * k) - u * u) * z * denominator;
            denominator = numerator;
            numerator = static_cast<float>(2 * k - 1) * numerator + tail;
        }
        const Vec4 along = (a + b) * numerator + (b - a) * (u * denominator);
        const float scale = 1.0F / std::sqrt(glm::dot(along, along));
        const bool valid = scale > 0.0F && scale <= std::numeric_limits<float>::max();
        for (int i = 0; i < 4; ++i) {
            result[i][lane] = valid ? along[i] * scale : static_cast<float>(i == 3);
        }
    }
    return result;
}

}  // namespace bindery::scene
