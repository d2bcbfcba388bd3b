#pragma once

// Boxes, as CAD programs export them: flat faces that share no vertex.

#include "stage.h"

namespace bindery::test {

inline void append(MeshPart& whole, const MeshPart& part) {
    for (const uint32_t index : part.indices) {
        whole.indices.push_back(index + static_cast<uint32_t>(whole.positions.size()));
    }
    whole.positions.insert(whole.positions.end(), part.positions.begin(), part.positions.end());
}

/// Faces -x, +x, -y, +y, -z and +z have the bits of `faces`, lowest first.
inline MeshPart box(const Vec3& low, const Vec3& high, uint32_t faces = 63) {
    MeshPart part;
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const bool is_high = face % 2 == 1;
        const auto corner = [&](bool first, bool second) {
            glm::bvec3 picks;
            picks[axis] = is_high;
            picks[(axis + 1) % 3] = is_high ? first : second;
            picks[(axis + 2) % 3] = is_high ? second : first;
            return glm::mix(low, high, picks);
        };
        if ((faces >> face & 1U) != 0) {
            append(part, quad(corner(false, false), corner(true, false), corner(true, true), corner(false, true)));
        }
    }
    return part;
}

inline MeshPart inside_out(MeshPart part) {
    std::ranges::reverse(part.indices);
    return part;
}

}  // namespace bindery::test
