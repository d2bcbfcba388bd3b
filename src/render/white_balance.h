#pragma once

#include <bindery/look.h>

#include <glm/matrix.hpp>

namespace bindery::render {

/// The XYZ of a black body, with a Y of 1 (Krystek 1985, "An Algorithm to Calculate Correlated Colour Temperature").
inline DVec3 black_body(double kelvin) {
    const DVec3 powers(1, kelvin, kelvin * kelvin);
    const double u = glm::dot(powers, {0.860117757, 1.54118254e-4, 1.28641212e-7}) /
                     glm::dot(powers, {1, 8.42420235e-4, 7.08145163e-7});
    const double v = glm::dot(powers, {0.317398726, 4.22806245e-5, 4.20481691e-8}) /
                     glm::dot(powers, {1, -2.89741816e-5, 1.61456053e-7});
    return {1.5 * u / v, 1, (4 - u - 10 * v) / (2 * v)};
}

/// Bradford's chromatic adaptation of linear sRGB, from light of this temperature to that of a Look's default.
inline glm::dmat3 white_balance(double kelvin) {
    const double neutral = Look().white_balance;
    if (kelvin == neutral) {
        return {1.0};
    }
    const glm::dmat3 xyz_from_rgb(0.4124, 0.2126, 0.0193, 0.3576, 0.7152, 0.1192, 0.1805, 0.0722, 0.9505);
    const glm::dmat3 cones_from_xyz(0.8951, -0.7502, 0.0389, 0.2664, 1.7135, -0.0685, -0.1614, 0.0367, 1.0296);
    // Daylight is a little greener than a black body, and lamps are not. So for those, white is exactly sRGB's.
    const DVec3 white =
        glm::mix(black_body(neutral), xyz_from_rgb * DVec3(1.0), 1 - glm::smoothstep(3500.0, 5000.0, kelvin));
    const DVec3 gain = (cones_from_xyz * white) / (cones_from_xyz * black_body(kelvin));
    const glm::dmat3 cones = cones_from_xyz * xyz_from_rgb;
    return glm::inverse(cones) * glm::dmat3(gain.x, 0, 0, 0, gain.y, 0, 0, 0, gain.z) * cones;
}

}  // namespace bindery::render
