#include <bindery/look.h>

#include <algorithm>
#include <cmath>

#include "base/parallel.h"
#include "base/text.h"
#include "render/light/panorama_sun.h"

namespace bindery {
namespace {

// As fine as the largest cube that it is projected to, and small enough for a storage binding on any device.
constexpr uint32_t max_width = 4096;
constexpr uint32_t max_height = 2048;

bool is_light(float value) {
    return value >= 0 && std::isfinite(value);
}

// A sun that is too bright for a half float is stored as infinity. Negative values and NaN count as black.
float as_light(float value) {
    constexpr float largest_half = 65504.0F;
    return is_light(value) ? value : value > 0 ? largest_half : 0.0F;
}

// Averages blocks of pixels.
HdrImage reduce(const HdrImage& image) {
    HdrImage small{std::min(image.width, max_width), std::min(image.height, max_height), {}};
    small.pixels.resize(size_t{small.width} * small.height * 3);
    const auto average = [&](size_t x, size_t y, size_t channel) {
        double sum = 0.0;
        double count = 0.0;
        for (size_t row = y * image.height / small.height; row < (y + 1) * image.height / small.height; ++row) {
            for (size_t column = x * image.width / small.width; column < (x + 1) * image.width / small.width;
                 ++column) {
                sum += as_light(image.pixels[(row * image.width + column) * 3 + channel]);
                count += 1.0;
            }
        }
        return static_cast<float>(sum / count);
    };
    parallel_for(small.height, 16, [&](size_t begin, size_t end) {
        for (size_t i = begin * small.width; i < end * small.width; ++i) {
            for (size_t channel = 0; channel < 3; ++channel) {
                small.pixels[i * 3 + channel] = average(i % small.width, i / small.width, channel);
            }
        }
    });
    return small;
}

}  // namespace

Environment Environment::panorama(HdrImage image) {
    if (image.pixels.empty() || image.pixels.size() != uint64_t{image.width} * image.height * 3) {
        fail(ErrorCode::InvalidArgument,
             "a panorama of {}x{} has {} floats; expected three for each of at least one pixel", image.width,
             image.height, image.pixels.size());
    }
    const bool fits = image.width <= max_width && image.height <= max_height;
    const bool is_usable = fits && std::ranges::all_of(image.pixels, is_light);
    Environment environment(Kind::Panorama);
    environment.image_ = std::make_shared<const HdrImage>(is_usable ? std::move(image) : reduce(image));
    environment.sun_ = render::find_sun(*environment.image_);
    environment.is_reduced_ = !fits;
    return environment;
}

}  // namespace bindery
