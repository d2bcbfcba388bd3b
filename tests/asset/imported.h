#pragma once

// What the tests of STL and PLY share.

#include <random>

#include "fixtures.h"
#include "invariants.h"

namespace bindery::test {

/// The position of each corner, line end or point, in order.
inline std::vector<Vec3> corners_of(const asset::Model& model) {
    std::vector<Vec3> corners;
    for (const asset::Geometry& geometry : model.geometries) {
        for (size_t i = 0; i < geometry.index_count; ++i) {
            corners.emplace_back(geometry.attributes.position[geometry.index(i)]);
        }
    }
    return corners;
}

inline std::string replaced_all(const std::string& content, std::string_view old, std::string_view with) {
    std::string result;
    for (size_t at = 0; at < content.size();) {
        const size_t found = std::min(content.find(old, at), content.size());
        result.append(content, at, found - at).append(found < content.size() ? with : "");
        at = found + old.size();
    }
    return result;
}

/// Every truncation, and many changes of a few bytes, must load as a sound model or be refused.
inline void expect_damage_is_survived(const std::string& content) {
    size_t refusals = 0;
    const auto attempt = [&](const std::string& damaged) {
        try {
            check_invariants(*load(to_bytes(damaged)).model());
        } catch (const Error&) {
            ++refusals;
        }
    };
    std::mt19937 random(1);
    for (size_t size = 0; size < content.size(); ++size) {
        attempt(content.substr(0, size));
        std::string changed = content;
        changed[size] = random() % 2 == 0 ? static_cast<char>(random()) : "0123456789-. \n"[random() % 14];
        attempt(changed);
    }
    EXPECT_GT(refusals, content.size() / 2);
}

}  // namespace bindery::test
