#include "results_file.h"

#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <fstream>
#include <unordered_map>

#include "checksum.h"
#include "common/json.h"
#include "common/stage.h"
#include "console/signals.h"

namespace bindery::batch {
namespace {

namespace fs = std::filesystem;

/// Finds the job that a record is about.
class JobIndex {
public:
    explicit JobIndex(const std::vector<Job>& jobs) {
        for (size_t i = 0; i < jobs.size(); ++i) {
            by_source_.emplace(jobs[i].source, i);
            by_input_.emplace(jobs[i].input, i);
            if (!jobs[i].folder.empty()) {
                by_folder_.emplace(jobs[i].folder, i);
            }
        }
    }

    /// Without a `source`, a record names its model only from the working folder that it had.
    std::optional<size_t> of_model(const Record& record) const {
        return record.source.empty() ? find_in(by_input_, record.input) : find_in(by_source_, record.source);
    }
    std::optional<size_t> of_folder(const Record& record) const { return find_in(by_folder_, record.folder); }
    /// A model that has moved is still known by its folder.
    std::optional<size_t> find(const Record& record) const {
        return of_folder(record) ? of_folder(record) : of_model(record);
    }

private:
    using Index = std::unordered_map<std::string_view, size_t>;

    static std::optional<size_t> find_in(const Index& index, std::string_view key) {
        const auto found = index.find(key);
        return found == index.end() ? std::nullopt : std::optional(found->second);
    }

    Index by_source_;
    Index by_input_;
    Index by_folder_;
};

bool stays_within_its_folder(const fs::path& relative) {
    return !relative.empty() && relative.is_relative() && std::ranges::count(relative, "..") == 0;
}

}  // namespace

Descriptor ResultsFile::open_locked() const {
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

void ResultsFile::for_each_line(const Visit& visit) const {
    std::ifstream file(path_);
    std::string line;
    for (size_t number = 1; std::getline(file, line); ++number) {
        app::throw_if_interrupted();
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

bool ResultsFile::is_current(const Record& record, const Job& job, const Plan& plan) const {
    std::vector<fs::path> outputs(record.outputs.size());
    std::ranges::transform(record.outputs, outputs.begin(), [&](const std::string& name) { return folder_ / name; });
    Fingerprint inputs = plan.settings_fingerprint;
    return record.is_ok() && record.program == plan.program && record.folder == job.folder &&
           record.input == app::as_utf8(job.input) && (record.warnings.empty() || !plan.pictures.request.strict) &&
           record.fingerprint == inputs.add_file(job.input).add_files_beside(job.input, record.files).text() &&
           record.outputs_checksum == checksum_of(outputs);
}

bool ResultsFile::is_of_another_model(const Record& record, const Job& job) const {
    if (record.source.empty() ? record.input == job.input : record.source == job.source) {
        return false;
    }
    std::error_code unknown;
    const fs::path earlier = record.source.empty() ? fs::path(record.input) : folder_ / record.source;
    if (fs::equivalent(earlier, job.input, unknown)) {
        return false;
    }
    // A .gltf file may be the same in two models whose buffers differ, so a copy counts only once the first has gone.
    return fs::exists(earlier, unknown) ||
           (!record.source_checksum.empty() && record.source_checksum != checksum_of(job.input));
}

void ResultsFile::refuse_to_replace_another(const Record& record, const Job& job) const {
    const auto is_there = [&](const std::string& output) {
        std::error_code unknown;
        return fs::exists(folder_ / output, unknown);
    };
    if (record.folder == job.folder && is_of_another_model(record, job) &&
        std::ranges::any_of(record.outputs, is_there)) {
        const std::string other = record.input != job.input
                                      ? record.input
                                      : (resolved_path(folder_) / record.source).lexically_normal().string();
        throw Error(ErrorCode::InvalidArgument,
                    "its pictures would replace those of " + other + " in " + (folder_ / record.folder).string() +
                        "; delete that folder, or give another --output, or an --input-root that holds both",
                    {}, job.input);
    }
}

void ResultsFile::keep_folders(std::vector<Job>& jobs) const {
    if (std::error_code unknown; !fs::exists(path_, unknown)) {
        return;
    }
    std::vector<std::pair<size_t, std::string>> kept;
    const JobIndex index(jobs);
    for_each_line([&](const std::string& /*line*/, const std::optional<Record>& record) {
        const std::optional<size_t> job = record && record->is_ok() ? index.of_model(*record) : std::nullopt;
        if (job && record->folder != jobs[*job].folder && stays_within_its_folder(record->folder)) {
            kept.emplace_back(*job, record->folder);
        }
    });
    for (auto& [job, folder] : kept) {
        jobs[job].folder = std::move(folder);
    }
}

std::vector<Job> ResultsFile::unfinished(const Plan& plan) const {
    std::vector<Job> jobs = plan.jobs;
    const JobIndex index(plan.jobs);
    const std::hash<std::string> hash;
    std::vector<std::optional<size_t>> good_line(jobs.size());  // by its hash
    bool has_stale = false;
    // This reads every output, so it does not hold up the other shards with a lock.
    for_each_line([&](const std::string& line, const std::optional<Record>& record) {
        has_stale |= !record;
        if (const std::optional<size_t> found = record ? index.find(*record) : std::nullopt) {
            Job& job = jobs[*found];
            refuse_to_replace_another(*record, job);
            const bool is_good = is_current(*record, job, plan);
            has_stale |= !is_good || good_line[*found];
            good_line[*found] = is_good ? std::optional(hash(line)) : std::nullopt;
            for (size_t i = 0; !is_good && record->folder == job.folder && i < record->outputs.size(); ++i) {
                job.old_outputs.push_back(fs::path(record->outputs[i]).lexically_relative(job.folder).string());
            }
        }
    });

    if (has_stale) {
        const Descriptor lock = open_locked();
        const fs::path staging = plan.workspace / path_.filename();
        const Descriptor file(staging, O_WRONLY | O_CREAT | O_TRUNC);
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
        fs::permissions(staging, fs::status(path_).permissions());
        fs::rename(staging, path_);
    }

    std::vector<Job> left;
    for (size_t i = 0; i < jobs.size(); ++i) {
        if (!good_line[i]) {
            left.push_back(std::move(jobs[i]));
        }
    }
    return left;
}

void ResultsFile::append(std::string_view line) const {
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
