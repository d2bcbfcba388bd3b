#pragma once

#include <span>

#include "common/view.h"

namespace bindery::app {

/// Draws those lines that are `in_photo`, with their labels, which may hold digits, points, spaces and the letter m.
void draw_marks(Image& photo, std::span<const Segment> lines);

}  // namespace bindery::app
