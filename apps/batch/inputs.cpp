#include "inputs.h"

#include <algorithm>
#include <fstream>
#include <unordered_set>

#include "cli/json.h"
#include "posix.h"

namespace bindery::batch {
namespace {

namespace fs = std::filesystem;

bool names_a_model(const fs::path& path) {
    const std::string extension = app::extension_of(path);
    return extension == ".glb" || extension == ".gltf";
}

fs::path deepest_common(const fs::path& one, const fs::path& other) {
    fs::path common;
    const auto end = std::mismatch(one.begin(), one.end(), other.begin(), other.end()).first;
    std::for_each(one.begin(), end, [&](const fs::path& part) { common /= part; });
    return common;
}

class Finder {
public:
    void add_argument(const std::string& argument) {
        if (argument.starts_with('@')) {
            add_list(argument.substr(1));
        } else {
            add_input(argument, true);
        }
    }

    /// Links stay as they are, so that the outputs mirror the tree that the user sees.
    fs::path whole(const fs::path& path) const {
        const fs::path plain = (working_folder_ / path).lexically_normal();
        return plain.has_filename() ? plain : plain.parent_path();
    }

    std::vector<Job> jobs;
    fs::path root;  ///< The deepest folder that holds all that was given.

private:
    void add_list(const fs::path& path) {
        std::ifstream list(path);
        std::string line;
        for (size_t number = 1; std::getline(list, line); ++number) {
            if (line.find('\0') != std::string::npos) {
                throw Error(ErrorCode::Malformed,
                            "line " + std::to_string(number) + " has a zero byte; expected UTF-8 text, a path a line",
                            {}, path.string());
            }
            if (number == 1 && line.starts_with("\xEF\xBB\xBF")) {
                line.erase(0, 3);
            }
            line.erase(line.find_last_not_of(" \t\r") + 1);
            if (!line.empty()) {
                // Asking a network file system about each of a million lines would take minutes.
                add_input(line, !names_a_model(line));
            }
        }
        checked(list.eof() ? 0 : -1, "read the list", path);
    }

    void add_input(const std::string& input, bool may_be_folder) {
        std::error_code unknown;
        const bool is_folder = may_be_folder && fs::is_directory(input, unknown);
        const fs::path folder = is_folder ? whole(input) : whole(input).parent_path();
        root = root.empty() ? folder : deepest_common(root, folder);
        if (is_folder) {
            add_folder(input);
        } else {
            add_job({.input = input});
        }
    }

    void add_folder(const fs::path& folder) {
        std::vector<fs::directory_entry> entries;
        try {
            entries.assign(fs::directory_iterator(folder), {});
        } catch (const fs::filesystem_error& error) {
            add_job({.input = folder.string(), .problem = "cannot list the folder: " + error.code().message()});
        }
        std::sort(entries.begin(), entries.end());
        for (const fs::directory_entry& entry : entries) {
            std::error_code unknown;
            if (entry.path().filename().native().starts_with('.')) {
                continue;
            }
            if (entry.is_directory(unknown)) {
                if (!entry.is_symlink(unknown)) {
                    add_folder(entry.path());
                }
            } else if (names_a_model(entry.path())) {
                add_job({.input = entry.path().string()});
            }
        }
    }

    void add_job(Job job) {
        if (seen_.insert(whole(job.input).string()).second) {
            jobs.push_back(std::move(job));
        }
    }

    fs::path working_folder_ = fs::current_path();
    std::unordered_set<std::string> seen_;
};

void name_folders(Finder& finder, const fs::path& root) {
    std::unordered_set<std::string_view> taken;
    for (Job& job : finder.jobs) {
        const fs::path inner = finder.whole(job.input).lexically_relative(root);
        if (*inner.begin() == "..") {
            throw Error(ErrorCode::InvalidArgument, "lies outside --input-root, which is " + root.string(), {},
                        job.input);
        }
        job.folder = cli::as_utf8(inner.string());
        // Only a name whose bytes had to be escaped can meet another.
        while (taken.contains(job.folder)) {
            job.folder += '~';
        }
        taken.insert(job.folder);
    }
}

}  // namespace

std::vector<Job> find_jobs(const cli::BatchOptions& options) {
    Finder finder;
    for (const std::string& argument : options.inputs) {
        finder.add_argument(argument);
    }
    if (finder.jobs.empty()) {
        throw Error(ErrorCode::Io, "found no model in the inputs; expected .gltf or .glb files");
    }
    const fs::path root = options.input_root ? finder.whole(*options.input_root) : finder.root;
    if (std::error_code absent; fs::equivalent(root, options.folder, absent)) {
        throw Error(ErrorCode::InvalidArgument,
                    "--output is the models' own folder, where each one's pictures would take its name; expected "
                    "another folder");
    }
    name_folders(finder, root);
    std::vector<Job> share;
    for (size_t i = options.shard.index; i < finder.jobs.size(); i += options.shard.count) {
        share.push_back(std::move(finder.jobs[i]));
    }
    return share;
}

}  // namespace bindery::batch
