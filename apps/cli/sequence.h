#pragma once

#include "photographer.h"

namespace bindery::cli {

/// Draws a turntable, an animation or both, to numbered files or an animated WebP.
void save_sequence(Shot& shot, Photographer& photographer, const Options& options);

}  // namespace bindery::cli
