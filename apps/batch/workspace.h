#pragma once

#include "cli/options.h"
#include "posix.h"

namespace bindery::batch {

/// A hidden folder in the output folder, where a shard's files are made before they take their place. Whatever a
/// killed run left there is cleared.
class Workspace {
public:
    /// Throws ErrorCode::Io if another process is running the same shard.
    explicit Workspace(const cli::BatchOptions& options);
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace();

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
    Descriptor lock_;
};

/// Moves a model's finished files from `draft` to `folder`, in place of those of an earlier run. Other files stay.
void publish(const std::filesystem::path& draft, const std::filesystem::path& folder);

}  // namespace bindery::batch
