#pragma once

// What is written on a finished picture.

#include <bindery/image.h>
#include <bindery/parts.h>

namespace bindery {

/// The share of the picture's width, on its right, that a legend may take.
inline constexpr double legend_share = 0.28;

/// As many entries as fit.
void draw_legend(Image& picture, const std::string& title, std::span<const LegendEntry> legend);

/// A bar of a round length, at the bottom left. A unit is taken for a metre.
void draw_scale_bar(Image& picture, double pixels_per_unit);

}  // namespace bindery
