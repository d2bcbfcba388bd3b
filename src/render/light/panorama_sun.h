#pragma once

#include <bindery/look.h>

namespace bindery::render {

/// The panorama's brightest spot, if it is small and gives a good part of all the light.
std::optional<Environment::Sun> find_sun(const HdrImage& image);

}  // namespace bindery::render
