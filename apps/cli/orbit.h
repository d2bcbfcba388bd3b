#pragma once

// Cameras around a model.

#include "shot.h"

namespace bindery::cli {

/// Evenly spaced around the shot's `up`, counter-clockwise from above. A camera that the user placed is the first;
/// otherwise the first faces the model's front, and each holds the whole model.
Camera ring_view(const Shot& shot, const OrbitOptions& options, uint32_t index, uint32_t count);

/// Looks at the model from a direction that is uniform over the sphere. A seed gives the same views everywhere, and
/// a longer list starts with a shorter one.
std::vector<Camera> sphere_views(const Shot& shot, uint64_t seed, uint32_t count);

}  // namespace bindery::cli
