#pragma once

#include "camera_file.h"
#include "fingerprint.h"
#include "inputs.h"

namespace bindery::batch {

/// What all of a run's models share.
struct Plan {
    app::JobOptions pictures;
    Options options;
    std::vector<SizedCamera> cameras;  ///< From --cameras.
    Fingerprint settings_fingerprint;
    std::string program;  ///< See `program_identity`.
    std::vector<Job> jobs;
    std::filesystem::path workspace;
};

}  // namespace bindery::batch
