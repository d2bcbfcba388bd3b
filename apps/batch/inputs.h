#pragma once

#include "cli/options.h"

namespace bindery::batch {

struct Job {
    std::string input;    ///< As given, or as found under a folder that was given.
    std::string folder;   ///< For its outputs, from the output folder. Valid UTF-8, and no other job's.
    std::string problem;  ///< Set for a folder that could not be listed, which then fails as a model would.
};

/// The shard's models, each once, in the order given. Folders are searched in the order of their names.
std::vector<Job> find_jobs(const cli::BatchOptions& options);

}  // namespace bindery::batch
