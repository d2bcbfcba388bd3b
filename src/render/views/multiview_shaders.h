#pragma once

#include "render/core/programs.h"

namespace bindery::render {

/// The renderer's shaders, for dispatches that several views share. The files of shaders/multiview/ replace their
/// namesakes, and the uniforms `view` and `frame` become arrays with an element for each view.
Programs multiview_programs(const gpu::Device& device);

}  // namespace bindery::render
