#include "ledger.h"

#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <fstream>
#include <unordered_map>

#include "cli/json.h"

namespace bindery::batch {
namespace {

namespace fs = std::filesystem;

/// Finds the job that a record is about.
class JobIndex {
public:
    explicit JobIndex(const std::vector<Job>& jobs) {
        for (size_t i = 0; i < jobs.size(); ++i) {
            by_folder_.emplace(jobs[i].folder, i);
            by_input_.emplace(jobs[i].input, i);
        }
    }

    /// A model's folder changes with the inputs' root, and its `input` with the way that it is given.
    std::optional<size_t> find(const Record& record) const {
        if (const auto found = by_folder_.find(record.folder); found != by_folder_.end()) {
            return found->second;
        }
        const auto found = by_input_.find(record.input);
        return found == by_input_.end() ? std::nullopt : std::optional(found->second);
    }

private:
    std::unordered_map<std::string_view, size_t> by_folder_;
    std::unordered_map<std::string_view, size_t> by_input_;
};

void refuse_to_replace_another(const Record& record, const Job& job) {
    std::error_code unknown;
    if (record.is_ok() && record.input != job.input && fs::exists(record.input, unknown) &&
        !fs::equivalent(record.input, job.input, unknown)) {
        throw Error(ErrorCode::InvalidArgument,
                    "its pictures would replace those of " + record.input + " in " + record.folder +
                        "; expected another --output, or an --input-root that holds both",
                    {}, job.input);
    }
}

}  // namespace

Descriptor Ledger::open_locked() const {
    while (true) {
        Descriptor file(path_, O_RDWR | O_CREAT | O_APPEND);
        checked(::flock(file.number(), LOCK_EX), "lock the file", path_);
        struct stat held{};
        struct stat named{};
        checked(::fstat(file.number(), &held), "read the file", path_);
        // Another shard may have replaced the file while this one waited.
        if (::stat(path_.c_str(), &named) == 0 && named.st_ino == held.st_ino) {
            return file;
        }
    }
}

void Ledger::for_each_line(const Visit& visit) const {
    std::ifstream file(path_);
    std::string line;
    for (size_t number = 1; std::getline(file, line); ++number) {
        std::optional<Record> record;
        try {
            record = Record::parse(line);
        } catch (const Error& error) {
            throw Error(error.code(), "line " + std::to_string(number) + " is not a record: " + error.cause(), {},
                        path_.string());
        }
        visit(line, record);
    }
    checked(file.eof() ? 0 : -1, "read the file", path_);
}

bool Ledger::is_current(const Record& record, const Job& job, Fingerprint recipe) const {
    const auto is_there = [&](const std::string& output) {
        std::error_code unknown;
        return fs::exists(folder_ / output, unknown);
    };
    return record.is_ok() && record.folder == job.folder && record.input == cli::as_utf8(job.input) &&
           record.fingerprint == recipe.add_file(job.input).add_files_beside(job.input, record.files).text() &&
           std::ranges::all_of(record.outputs, is_there);
}

std::vector<Job> Ledger::unfinished(std::vector<Job> jobs, const Fingerprint& recipe,
                                    const Workspace& workspace) const {
    open_locked();  // Makes the file, and shows now whether it can be written.
    const JobIndex index(jobs);
    const std::hash<std::string> hash;
    std::vector<std::optional<size_t>> good_line(jobs.size());  // by its hash
    bool has_stale = false;
    // This asks about every output, so it does not hold up the other shards with a lock.
    for_each_line([&](const std::string& line, const std::optional<Record>& record) {
        has_stale |= !record;
        if (const std::optional<size_t> job = record ? index.find(*record) : std::nullopt) {
            refuse_to_replace_another(*record, jobs[*job]);
            const bool is_good = is_current(*record, jobs[*job], recipe);
            has_stale |= !is_good || good_line[*job];
            good_line[*job] = is_good ? std::optional(hash(line)) : std::nullopt;
        }
    });

    if (has_stale) {
        const Descriptor lock = open_locked();
        const fs::path draft = workspace.path() / path_.filename();
        const Descriptor file(draft, O_WRONLY | O_CREAT | O_TRUNC);
        std::vector<bool> is_kept(jobs.size());
        for_each_line([&](const std::string& line, const std::optional<Record>& record) {
            const std::optional<size_t> job = record ? index.find(*record) : std::nullopt;
            if (job ? good_line[*job] == hash(line) && !is_kept[*job] : record.has_value()) {
                file.write(line + "\n", path_);
                if (job) {
                    is_kept[*job] = true;
                }
            }
        });
        checked(::fsync(file.number()), "write the file", path_);
        fs::permissions(draft, fs::status(path_).permissions());
        fs::rename(draft, path_);
    }

    std::vector<Job> left;
    for (size_t i = 0; i < jobs.size(); ++i) {
        if (!good_line[i]) {
            left.push_back(std::move(jobs[i]));
        }
    }
    return left;
}

void Ledger::append(std::string_view line) const {
    const Descriptor file = open_locked();
    const off_t size = ::lseek(file.number(), 0, SEEK_END);
    char last = '\n';
    if (size > 0) {
        checked(::pread(file.number(), &last, 1, size - 1), "read the file", path_);
    }
    // A shard that was killed may have left half a line.
    file.write(std::string(last == '\n' ? "" : "\n").append(line), path_);
}

}  // namespace bindery::batch
