#include "render/light/sky.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace bindery::render {
namespace {

using std::numbers::pi;

// Lengths are in kilometres, and points are from the planet's centre.
constexpr double planet_radius = 6360;
constexpr double atmosphere_radius = 6460;
constexpr double eye_height = 0.005;
constexpr DVec3 ground_albedo(0.36, 0.33, 0.27);
// The paper's air is as clean as a mountain's. These aerosols are those of a clear day over land: an optical depth of
// 0.07 in green light, an Angstrom exponent of 1.3, and an asymmetry of 0.7.
constexpr DVec3 aerosol_scattering(0.044, 0.058, 0.077);
constexpr double aerosol_asymmetry = 0.7;

// A camera's tone curve lifts the sky and the shade, and Neutral's does not. So this one factor is not physical.
constexpr double sky_gain = 1.8;

struct Air {
    explicit Air(const DVec3& point) : height(std::max(glm::length(point) - planet_radius, 0.0)) {
        const double ozone = std::max(1 - std::abs(height - 25) / 15, 0.0);
        rayleigh = DVec3(5.802e-3, 13.558e-3, 33.1e-3) * std::exp(-height / 8);
        mie = aerosol_scattering * std::exp(-height / 1.2);
        extinction = rayleigh + mie / 0.97 + DVec3(0.650e-3, 1.881e-3, 0.085e-3) * ozone;
    }

    double height;
    DVec3 rayleigh{0.0};  ///< These two scatter.
    DVec3 mie{0.0};
    DVec3 extinction{0.0};
};

/// Calls `visit(point, length)` for each step of a ray, and returns whether the ray ends on the ground.
template <class Visit>
bool march(const DVec3& origin, const DVec3& direction, const Visit& visit) {
    constexpr int steps = 20;
    const double along = glm::dot(origin, direction);
    const auto discriminant = [&](double radius) { return along * along - glm::dot(origin, origin) + radius * radius; };
    const bool meets_ground = along < 0 && discriminant(planet_radius) > 0;
    const double length = meets_ground ? -along - std::sqrt(discriminant(planet_radius))
                                       : -along + std::sqrt(discriminant(atmosphere_radius));
    // Steps grow, as the air thins.
    for (int i = 0; i < steps; ++i) {
        const double start = length * i * i / (steps * steps);
        const double step = length * (2 * i + 1) / (steps * steps);
        visit(origin + direction * (start + 0.5 * step), step);
    }
    return meets_ground;
}

DVec3 transmittance(const DVec3& point, const DVec3& sun) {
    DVec3 depth(0.0);
    const bool has_set = march(point, sun, [&](const DVec3& at, double step) { depth += Air(at).extinction * step; });
    return has_set ? DVec3(0.0) : glm::exp(-depth);
}

/// The mean radiance of light that has scattered before, at heights of 0, 1, 4, 9, 16 and 25.
using MultipleScattering = std::array<DVec3, 6>;

/// What arrives along a ray, for unit irradiance above the atmosphere.
struct Scattered {
    DVec3 rayleigh{0.0};  ///< These two are of sunlight, and lack their phase functions.
    DVec3 mie{0.0};
    DVec3 multiple{0.0};
    DVec3 ground{0.0};  ///< The factor on the ground's radiance.
};

Scattered scattered_along(const DVec3& origin, const DVec3& direction, const DVec3& sun,
                          const MultipleScattering& around) {
    Scattered sum;
    DVec3 through(1.0);
    const bool meets_ground = march(origin, direction, [&](const DVec3& point, double step) {
        const Air air(point);
        const DVec3 passed = glm::exp(-air.extinction * step);
        const DVec3 weight = through * (1.0 - passed) / air.extinction;
        const DVec3 lit = weight * transmittance(point, sun);
        const double place = std::min(std::sqrt(air.height), around.size() - 1.001);
        const auto below = static_cast<size_t>(place);
        sum.rayleigh += lit * air.rayleigh;
        sum.mie += lit * air.mie;
        sum.multiple +=
            weight * (air.rayleigh + air.mie) * glm::mix(around[below], around[below + 1], glm::fract(place));
        through *= passed;
    });
    sum.ground = meets_ground ? through : DVec3(0.0);
    return sum;
}

DVec3 above_ground(double height) {
    return {0, planet_radius + height, 0};
}

/// Each order of scattering is taken to be isotropic, and a fixed share of the last (section 5.5).
MultipleScattering multiple_scattering(const DVec3& sun) {
    constexpr int directions = 48;
    MultipleScattering unit;
    unit.fill(DVec3(1.0));
    const DVec3 ground = transmittance(above_ground(eye_height), sun) * (sun.y * ground_albedo / pi);
    MultipleScattering around{};
    for (size_t level = 0; level < around.size(); ++level) {
        DVec3 second_order(0.0);
        DVec3 share(0.0);
        for (int i = 0; i < directions; ++i) {
            const double y = 1 - (2 * i + 1.0) / directions;
            const double turn = 2 * pi * std::numbers::phi * i;
            const DVec3 direction(std::sqrt(1 - y * y) * std::sin(turn), y, std::sqrt(1 - y * y) * std::cos(turn));
            const Scattered found =
                scattered_along(above_ground(eye_height + static_cast<double>(level * level)), direction, sun, unit);
            second_order += (found.rayleigh + found.mie) / (4 * pi) + found.ground * ground;
            share += found.multiple;
        }
        around[level] = second_order / (double{directions} - share);
    }
    return around;
}

/// Rayleigh's phase function, and Cornette and Shanks's for aerosols.
DVec3 radiance_of(const Scattered& light, double cosine) {
    constexpr double g = aerosol_asymmetry;
    const double rayleigh = 3 / (16 * pi) * (1 + cosine * cosine);
    const double base = 1 + g * g - 2 * g * cosine;
    return (light.rayleigh + light.mie * (2 * (1 - g * g) / ((2 + g * g) * base * std::sqrt(base)))) * rayleigh +
           light.multiple;
}

DVec3 toward_sun(double elevation) {
    return {0, std::sin(elevation), std::cos(elevation)};
}

/// As a camera that is set for daylight: a high sun is nearly white, and the exposure partly makes up for a low one.
DVec3 adaptation(const DVec3& sunlight) {
    const DVec3 white = glm::pow(transmittance(above_ground(eye_height), toward_sun(1.0)), DVec3(0.8));
    return 3.7 / white / (glm::dot(sunlight / white, DVec3(0.2126, 0.7152, 0.0722)) + 0.25);
}

}  // namespace

Vec3 sunlight(double elevation) {
    const DVec3 through = transmittance(above_ground(eye_height), toward_sun(elevation));
    return through * adaptation(through);
}

// Apart from the phase functions, a row changes little, so only its rays towards the sun and away from it are marched.
HdrImage sky_panorama(double elevation) {
    HdrImage image{512, 256, {}};
    const DVec3 eye = above_ground(eye_height);
    const DVec3 sun = toward_sun(elevation);
    const MultipleScattering around = multiple_scattering(sun);
    const DVec3 scale = adaptation(transmittance(eye, sun));
    DVec3 irradiance = transmittance(eye, sun) * sun.y;  // It is whole by the time that the rows reach the ground.
    for (uint32_t row = 0; row < image.height; ++row) {
        const double y = std::cos(pi * (row + 0.5) / image.height);
        const double across = std::sqrt(1 - y * y);
        const Scattered towards = scattered_along(eye, {0, y, across}, sun, around);
        const Scattered away = scattered_along(eye, {0, y, -across}, sun, around);
        const double solid_angle = across * 2 * pi * pi / (image.width * image.height);
        for (uint32_t column = 0; column < image.width; ++column) {
            const double z = std::sin(2 * pi * ((column + 0.5) / image.width - 0.5));
            const double cosine = y * sun.y + across * z * sun.z;
            const DVec3 radiance =
                sky_gain * glm::mix(radiance_of(away, cosine), radiance_of(towards, cosine), 0.5 + 0.5 * z) +
                towards.ground * irradiance * (ground_albedo / pi);
            irradiance += radiance * (std::max(y, 0.0) * solid_angle);
            const Vec3 scaled(radiance * scale);
            image.pixels.insert(image.pixels.end(), {scaled.r, scaled.g, scaled.b});
        }
    }
    return image;
}

}  // namespace bindery::render
