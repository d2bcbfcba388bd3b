#include "inputs.h"

#include <algorithm>
#include <fstream>
#include <unordered_map>
#include <unordered_set>

#include "common/json.h"
#include "common/stage.h"
#include "common/text.h"
#include "model_list.h"

namespace bindery::batch {
namespace {

namespace fs = std::filesystem;

constexpr auto other_3d_extensions = std::to_array<std::string_view>(
    {".3dm",    ".3ds", ".abc",   ".b3dm", ".blend", ".c4d",  ".drc",  ".dwg",  ".dxf",  ".e57", ".i3dm", ".jt",
     ".las",    ".laz", ".lwo",   ".ma",   ".max",   ".mb",   ".off",  ".pmx",  ".pnts", ".rvt", ".skp",  ".sldasm",
     ".sldprt", ".sog", ".splat", ".spz",  ".usd",   ".usda", ".usdc", ".usdz", ".vox",  ".wrl", ".x3d"});

/// Whether the file is there, and has a model's extension or starts as one does.
bool seems_a_model(const fs::path& path) {
    if (std::error_code unknown; !fs::is_regular_file(path, unknown)) {
        return false;
    }
    std::string start(4, ' ');
    std::ifstream(path).read(start.data(), 4);
    return app::names_a_model(path) || start == "glTF" || start == "PK\3\4" || start.starts_with('{');
}

fs::path deepest_common(const fs::path& one, const fs::path& other) {
    fs::path common;
    const auto end = std::mismatch(one.begin(), one.end(), other.begin(), other.end()).first;
    std::for_each(one.begin(), end, [&](const fs::path& part) { common /= part; });
    return common;
}

class InputScanner {
public:
    void add_argument(const std::string& argument) {
        if (!argument.starts_with('@')) {
            add_input(argument, true);
            return;
        }
        for (const std::string& line : read_model_list(argument.substr(1))) {
            // Asking a network file system about each of a million lines would take minutes.
            add_input(line, !app::names_a_model(line));
        }
    }

    /// Links stay as they are, so that the outputs mirror the tree that the user sees.
    fs::path whole(const fs::path& path) const {
        const fs::path plain = (working_folder_ / path).lexically_normal();
        return plain.has_filename() ? plain : plain.parent_path();
    }

    std::vector<Warning> warnings() const {
        std::vector<Warning> all;
        all.reserve(skipped_.size());
        for (const auto& [kind, files] : skipped_) {
            all.push_back({"passed-over",
                           "passed over " + app::counted(files.count, kind) +
                               (files.count > 1 ? ", of which this is the first" : ""),
                           "", files.first});
        }
        return all;
    }

    std::vector<Job> jobs;
    fs::path root;  ///< The deepest folder that holds all that was given, but for what holds no model.

private:
    struct Skipped {
        std::string first;
        size_t count = 0;
    };

    void add_input(const std::string& input, bool may_be_folder) {
        std::error_code unknown;
        const bool is_folder = may_be_folder && fs::is_directory(input, unknown);
        const size_t found_before = found_;
        if (is_folder) {
            add_folder(input);
        } else {
            add_job({.input = input});
        }
        const fs::path folder = is_folder ? whole(input) : whole(input).parent_path();
        const fs::path wider = root.empty() ? folder : deepest_common(root, folder);
        if (wider != root && (is_folder ? found_ > found_before : seems_a_model(input))) {
            root = wider;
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
            const std::string extension = app::extension_of(entry.path());
            if (entry.path().filename().native().starts_with('.')) {
                continue;
            }
            if (entry.is_directory(unknown) && entry.is_symlink(unknown)) {
                skip("linked folder", entry.path());
            } else if (entry.is_directory(unknown)) {
                add_folder(entry.path());
            } else if (app::names_a_model(entry.path())) {
                add_job({.input = entry.path().string()});
            } else if (std::ranges::count(other_3d_extensions, extension) > 0) {
                skip(extension + " file", entry.path());
            }
        }
    }

    void add_job(Job job) {
        ++found_;
        if (seen_.insert(whole(job.input).string()).second) {
            jobs.push_back(std::move(job));
        }
    }

    void skip(const std::string& kind, const fs::path& path) {
        ++skipped_.try_emplace(kind, path.string()).first->second.count;
    }

    fs::path working_folder_ = fs::current_path();
    std::unordered_set<std::string> seen_;
    size_t found_ = 0;  ///< With repeats.
    std::map<std::string, Skipped> skipped_;
};

void name_folders(InputScanner& scanner, const fs::path& root) {
    std::unordered_set<std::string_view> taken;
    for (Job& job : scanner.jobs) {
        const fs::path inner = scanner.whole(job.input).lexically_relative(root);
        if (inner.empty() || *inner.begin() == "..") {
            if (seems_a_model(job.input)) {
                throw Error(ErrorCode::InvalidArgument, "lies outside --input-root, which is " + root.string(), {},
                            job.input);
            }
            continue;
        }
        job.folder = app::as_utf8(inner.string());
        // Only a name whose bytes had to be escaped can meet another.
        while (taken.contains(job.folder)) {
            job.folder += '~';
        }
        taken.insert(job.folder);
    }
}

/// A model's own name stays even if it is a link, as its files are looked for beside the link.
void name_sources(std::vector<Job>& jobs, const fs::path& output) {
    const fs::path from = resolved_path(output);
    std::unordered_map<std::string, fs::path> parents;
    for (Job& job : jobs) {
        const fs::path input(job.input);
        const auto [parent, is_new] = parents.try_emplace(input.parent_path().string());
        if (is_new) {
            parent->second = resolved_path(input.parent_path()).lexically_proximate(from);
        }
        job.source = app::as_utf8((parent->second / input.filename()).lexically_normal().string());
    }
}

}  // namespace

FoundJobs find_jobs(const Options& options) {
    InputScanner scanner;
    for (const std::string& argument : options.inputs) {
        scanner.add_argument(argument);
    }
    FoundJobs found{.warnings = scanner.warnings()};
    if (scanner.jobs.empty()) {
        std::string others;
        for (const Warning& warning : found.warnings) {
            others += "; " + warning.text();
        }
        throw Error(ErrorCode::Io,
                    "found no model in the inputs; expected files in " + std::string(app::model_formats) + others);
    }
    const fs::path root = options.input_root ? scanner.whole(*options.input_root) : scanner.root;
    if (std::error_code absent; fs::equivalent(root, options.folder, absent)) {
        throw Error(ErrorCode::InvalidArgument,
                    "--output is the models' own folder, where each one's pictures would take its name; expected "
                    "another folder");
    }
    name_folders(scanner, root);
    for (size_t i = options.shard.index; i < scanner.jobs.size(); i += options.shard.count) {
        found.jobs.push_back(std::move(scanner.jobs[i]));
    }
    name_sources(found.jobs, options.folder);
    return found;
}

}  // namespace bindery::batch
