#pragma once

// What the commands that draw share.

#include "common/stage.h"
#include "options.h"

namespace bindery::cli {

/// All that a frame needs but the renderer.
struct Shot : app::Stage {
    Camera camera;
    Size size;
    std::optional<uint32_t> animation;  ///< The one that has posed the scene.
    double duration = 0.0;              ///< Of that animation.
    std::optional<uint32_t> variant;
    std::optional<uint32_t> file_camera;  ///< The one that `--camera` chose.
};

/// Loads the model and its environment, poses the scene and aims the camera. Needs no device.
Shot set_up(const Options& options);

/// Throws ErrorCode::Io if the picture plainly cannot be saved, before any time is spent on it.
void check_output(const Options& options);

/// Tells the user when the frames will be drawn without a GPU.
void mention_cpu_driver(const Device& device);

}  // namespace bindery::cli
