#pragma once

// What lies under the pointer, found with the scene's rays. Unlike a pick, it needs no GPU, and alpha plays no part.

#include "common/view.h"

namespace bindery::app {

/// The first triangle that the section keeps.
std::optional<Hit> surface_at(const View& view, Vec2 pixel);

/// Whether it is behind the camera, cut away, or more than `tolerance` behind a surface.
bool is_hidden(const View& view, const DVec3& point, double tolerance);

struct Snap {
    DVec3 position{0.0};
    bool is_corner = false;  ///< Otherwise it is on an edge.
};

/// The nearest visible corner around the pixel, or else the nearest point of an edge. An edge is where a surface ends
/// or bends by more than 20 degrees. `surface` is what the pixel shows, if the caller knows.
std::optional<Snap> snap_at(const View& view, Vec2 pixel, std::optional<DVec3> surface = {});

/// The point of the line through `point` along `direction` that is nearest to the ray, in lengths of `direction`.
/// Nothing if the two are within about 6 degrees of parallel.
std::optional<double> nearest_along(const DVec3& point, const DVec3& direction, const Ray& ray);

}  // namespace bindery::app
