#pragma once

#include <bindery/file.h>
#include <bindery/stage.h>

namespace bindery::app {

/// Generated scenes, which may stand wherever a model's path does.
inline constexpr std::string_view gallery_model = "builtin:gallery";
inline constexpr std::string_view plant_model = "builtin:plant";
inline constexpr std::string_view showcase_model = "builtin:showcase";

/// Stage::open, with the generated scenes. The default model is the showcase.
Stage open_stage(StageSource source);

}  // namespace bindery::app
