#pragma once

#include <functional>

#include "fingerprint.h"
#include "record.h"
#include "workspace.h"

namespace bindery::batch {

/// results.jsonl, which shards share. It is locked for each change.
class Ledger {
public:
    explicit Ledger(std::filesystem::path folder) : folder_(std::move(folder)), path_(folder_ / "results.jsonl") {}

    /// Returns the jobs that have no good and current record, and drops the records that they do have.
    std::vector<Job> unfinished(std::vector<Job> jobs, const Fingerprint& recipe, const Workspace& workspace) const;
    void append(std::string_view line) const;

    const std::filesystem::path& path() const { return path_; }

private:
    using Visit = std::function<void(const std::string& line, const std::optional<Record>& record)>;

    Descriptor open_locked() const;
    void for_each_line(const Visit& visit) const;
    bool is_current(const Record& record, const Job& job, Fingerprint recipe) const;

    std::filesystem::path folder_;
    std::filesystem::path path_;
};

}  // namespace bindery::batch
