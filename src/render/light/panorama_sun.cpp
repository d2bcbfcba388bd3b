#include "render/light/panorama_sun.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bindery::render {
namespace {

// Angles are in radians. A sun with its glare lies within the first; the real one's radius is the second.
constexpr double sun_reach = 0.07;
constexpr double least_sun_radius = 0.0046;
constexpr double least_share_of_light = 0.15;

struct PanoramaPixel {
    DVec3 direction;
    DVec3 radiance;
    double solid_angle;
};

PanoramaPixel pixel_of(const HdrImage& image, size_t index) {
    using std::numbers::pi;
    const size_t row = index / image.width;
    const double polar = pi * (static_cast<double>(row) + 0.5) / image.height;
    const double turn = 2 * pi * ((static_cast<double>(index % image.width) + 0.5) / image.width - 0.5);
    return {{std::sin(polar) * std::cos(turn), std::cos(polar), std::sin(polar) * std::sin(turn)},
            {image.pixels[3 * index], image.pixels[3 * index + 1], image.pixels[3 * index + 2]},
            std::sin(polar) * 2 * pi * pi / (static_cast<double>(image.width) * image.height)};
}

double sum_of(const DVec3& color) {
    return color.r + color.g + color.b;
}

/// The index of the brightest pixel, and the light of all of them.
std::pair<size_t, double> survey(const HdrImage& image) {
    size_t brightest = 0;
    double peak = 0;
    double total = 0;
    for (size_t first = 0; first < image.pixels.size() / 3; first += image.width) {
        double in_row = 0;
        for (size_t i = first; i < first + image.width; ++i) {
            const double level = double{image.pixels[3 * i]} + image.pixels[3 * i + 1] + image.pixels[3 * i + 2];
            in_row += level;
            brightest = level > peak ? i : brightest;
            peak = std::max(peak, level);
        }
        total += in_row * pixel_of(image, first).solid_angle;
    }
    return {brightest, total};
}

std::vector<PanoramaPixel> pixels_around(const HdrImage& image, size_t center, double angle) {
    const auto reach = static_cast<size_t>(angle / std::numbers::pi * image.height) + 1;
    const size_t row = center / image.width;
    const DVec3 axis = pixel_of(image, center).direction;
    std::vector<PanoramaPixel> near;
    for (size_t i = (row - std::min(row, reach)) * image.width;
         i < std::min<size_t>(row + reach + 1, image.height) * image.width; ++i) {
        if (const PanoramaPixel pixel = pixel_of(image, i); glm::distance(pixel.direction, axis) < angle) {
            near.push_back(pixel);
        }
    }
    return near;
}

}  // namespace

std::optional<Environment::Sun> find_sun(const HdrImage& image) {
    if (std::min(image.width / 2, image.height) < 2 * std::numbers::pi / sun_reach) {
        return {};  // Its pixels are too large to show one.
    }
    const auto [brightest, total] = survey(image);
    const DVec3 axis = pixel_of(image, brightest).direction;
    std::vector<PanoramaPixel> near = pixels_around(image, brightest, 1.5 * sun_reach);
    const auto ring = std::ranges::partition(
        near, [&](const PanoramaPixel& pixel) { return glm::distance(pixel.direction, axis) < sun_reach; });
    // It must stand out from the sky around it, which a wide lamp does not.
    DVec3 ceiling(0.0);
    for (const PanoramaPixel& pixel : ring) {
        ceiling += pixel.radiance * (4.0 / static_cast<double>(ring.size()));
    }
    DVec3 irradiance(0.0);
    DVec3 moment(0.0);
    for (const PanoramaPixel& pixel : std::span(near.begin(), ring.begin())) {
        const DVec3 excess = glm::max(pixel.radiance - ceiling, 0.0) * pixel.solid_angle;
        irradiance += excess;
        moment += pixel.direction * sum_of(excess);
    }
    if (sum_of(irradiance) <= least_share_of_light * total) {
        return {};
    }
    // The mean direction over a disc of radius r has a length of 1 - r^2 / 4.
    const double radius = 2 * std::sqrt(std::max(1 - glm::length(moment) / sum_of(irradiance), 0.0));
    return Environment::Sun{.direction = Vec3(glm::normalize(moment)),
                            .irradiance = Vec3(irradiance),
                            .radius = static_cast<float>(std::max(radius, least_sun_radius)),
                            .reach = static_cast<float>(sun_reach + glm::distance(axis, glm::normalize(moment))),
                            .ceiling = Vec3(ceiling)};
}

}  // namespace bindery::render
