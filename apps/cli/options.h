#pragma once

#include "batch/batch.h"

namespace bindery::app {

enum class Command { Render, Batch, Bench, View, Graffiti, Info, Convert, Doctor, Settings };

/// The command line, checked.
struct Options : JobOptions {
    Command command = Command::Render;
    std::optional<std::filesystem::path> output;
    std::optional<std::filesystem::path> save_settings;
    std::vector<Warning> warnings;  ///< Of settings files.
    batch::Options batch;
    uint32_t bench_frames = 100;
    bool json = false;
};

/// Returns nothing once it has printed the help or the version. Wrong usage is ErrorCode::InvalidArgument.
std::optional<Options> parse_arguments(int argc, const char* const* argv);

}  // namespace bindery::app
