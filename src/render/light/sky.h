#pragma once

// A clear day, by the model and the Earth's coefficients of Hillaire 2020, "A Scalable and Production Ready Sky and
// Atmosphere Rendering Technique". Light is scaled so that a white wall which faces the sun is about white.

#include <bindery/image.h>
#include <bindery/math.h>

namespace bindery::render {

/// The sun's irradiance, at this elevation in radians.
Vec3 sunlight(double elevation);

/// All but the sun's disc, which lies towards +Z. Below the horizon is level, grey ground.
HdrImage sky_panorama(double elevation);

}  // namespace bindery::render
