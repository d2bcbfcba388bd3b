#pragma once

#include "render/pass/pass.h"

namespace bindery::render {

/// What a traced frame's camera, look and scene say of its job. The film's tile, the stage and the queues come later.
wgsl::TraceJob trace_job_of(const Scene& scene, const FrameState& frame, uint32_t samples_a_pixel);

}  // namespace bindery::render
