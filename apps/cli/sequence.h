#pragma once

#include "console/job_renderer.h"
#include "console/warnings.h"
#include "options.h"

namespace bindery::app {

/// Draws the frames of the job's sequence to numbered files, an animated WebP or a video. `tables` are saved with them.
/// No file that was there before is replaced until every frame is ready.
void save_sequence(RenderJob& job, JobRenderer& renderer, const Options& options, Warnings& warnings,
                   std::span<const OutputFile> tables);

}  // namespace bindery::app
