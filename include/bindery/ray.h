#pragma once

#include <bindery/handles.h>
#include <bindery/math.h>

#include <array>

namespace bindery {

struct Ray {
    DVec3 origin{0.0};
    DVec3 direction{0.0, 0.0, -1.0};  ///< Of any length.
    double reach = std::numeric_limits<double>::infinity();
};

/// A point on one of a node's triangles.
struct Hit {
    NodeId node;
    DVec3 position{0.0};
    Vec3 normal{0.0F};  ///< Of the triangle's plane, on the side that the query came from.
    double distance = 0.0;
    std::array<DVec3, 3> triangle{};  ///< Its corners, in the world.
};

}  // namespace bindery
