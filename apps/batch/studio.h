#pragma once

#include "cameras.h"
#include "cli/photographer.h"
#include "fingerprint.h"
#include "record.h"

namespace bindery::batch {

/// What all of a run's models share.
struct Plan {
    cli::Options options;
    std::vector<Camera> cameras;  ///< From --cameras.
    Fingerprint recipe;
    std::vector<Job> jobs;
    std::filesystem::path workspace;
};

/// Turns one model after another into its files, on one thread.
class Studio {
public:
    Studio(const Plan& plan, cli::Photographer photographer, Environment environment);

    /// Makes the files in `draft`, and then moves them to their place. Throws what goes wrong.
    Record shoot(const Job& job, const std::filesystem::path& draft);

private:
    std::vector<Camera> cameras_for(const cli::Shot& shot, const Job& job) const;
    std::vector<SavedView> save_views(const cli::Shot& shot, const std::vector<Camera>& cameras,
                                      const std::filesystem::path& draft, Timings& timings);

    const Plan& plan_;
    cli::Options options_;  ///< Those for the model in hand.
    Environment environment_;
    cli::Photographer photographer_;
};

}  // namespace bindery::batch
