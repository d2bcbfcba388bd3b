#pragma once

#include <memory>

#include "common/controller.h"
#include "common/stage.h"
#include "message.h"

namespace bindery::web {

/// All the files that JavaScript holds are below this folder, and each model has a folder of its own there.
inline constexpr const char* files_folder = "/files";

/// A Controller, and what a page's controls do to it.
struct Program {
    std::shared_ptr<app::Controller> controller;
    /// "describe" writes what the controls show.
    Commands commands;
};

/// Both start with an empty scene.
Program make_viewer();
Program make_graffiti();

inline app::Stage empty_stage() {
    return {.load = {.asset_root = files_folder}};
}

}  // namespace bindery::web
