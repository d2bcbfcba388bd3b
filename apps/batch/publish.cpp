#include "publish.h"

#include <algorithm>
#include <set>

#include "posix.h"
#include "transforms.h"

namespace bindery::batch {
namespace {

namespace fs = std::filesystem;

/// The paths of its files, from the folder. Only BOP's subfolders are entered, and any other counts as a file.
std::set<std::string> names_in(const fs::path& folder) {
    constexpr std::array subfolders{"rgb", "depth", "mask", "mask_visib"};
    std::set<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const std::string name = entry.path().filename().string();
        if (entry.is_symlink() || !entry.is_directory() || std::ranges::count(subfolders, name) == 0) {
            names.insert(name);
            continue;
        }
        for (const fs::directory_entry& inner : fs::directory_iterator(entry.path())) {
            names.insert(name + "/" + inner.path().filename().string());
        }
    }
    return names;
}

/// Whether `old` is a copy of `fresh`, perhaps truncated or with zeroed blocks as after a power cut.
bool is_partial_copy(const fs::path& old, const fs::path& fresh) {
    if (!fs::is_regular_file(fs::symlink_status(old)) || fs::file_size(old) > fs::file_size(fresh)) {
        return false;
    }
    const std::string left = read_all(old);
    const std::string whole = read_all(fresh).substr(0, left.size());
    return std::ranges::equal(left, whole, [](char kept, char written) { return kept == written || kept == '\0'; });
}

void replace_files(const fs::path& staging, const fs::path& folder, const Job& job, const app::InputFiles& inputs) {
    const std::vector<std::string> listed = files_written_with(folder / transforms_name);
    std::set<std::string> ours(listed.begin(), listed.end());
    ours.insert(job.old_outputs.begin(), job.old_outputs.end());
    const std::set<std::string> fresh = names_in(staging);

    std::vector<fs::path> outdated;
    for (const std::string& name : names_in(folder)) {
        const fs::path old = folder / name;
        const bool is_ours = ours.contains(name) && !fs::is_directory(old);
        const auto inside = fresh.lower_bound(name + "/");
        if (inside != fresh.end() && inside->starts_with(name + "/")) {
            throw Error(ErrorCode::Io, old.string() + " is no plain folder; move it, or give another --output");
        }
        if (fresh.contains(name)) {
            inputs.refuse_to_replace(old);
            if (!is_ours && !is_partial_copy(old, staging / name)) {
                throw Error(ErrorCode::Io,
                            "would replace " + old.string() +
                                ", which `bindery batch` did not write; move it, or give another --output");
            }
        } else if (is_ours && !inputs.contains(old)) {
            outdated.push_back(old);
        }
    }
    // In this order, transforms.json lists all of our files whenever the process is killed.
    for (const fs::path& old : outdated) {
        fs::remove(old);
    }
    fs::rename(staging / transforms_name, folder / transforms_name);
    for (const std::string& name : names_in(staging)) {
        fs::create_directory((folder / name).parent_path());
        fs::rename(staging / name, folder / name);
    }
    fs::remove_all(staging);
}

}  // namespace

void publish(const fs::path& staging, const fs::path& output, const Job& job, const app::InputFiles& inputs) {
    const fs::path folder = output / job.folder;
    std::error_code failure;
    fs::rename(staging, folder, failure);
    if (!failure) {
        return;
    }
    if (is_directory(folder)) {
        replace_files(staging, folder, job, inputs);
    } else {
        fs::create_directories(folder.parent_path());
        fs::rename(staging, folder);
    }
}

}  // namespace bindery::batch
