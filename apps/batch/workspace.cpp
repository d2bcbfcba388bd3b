#include "workspace.h"

#include <algorithm>

namespace bindery::batch {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> files_in(const fs::path& folder) {
    return {fs::directory_iterator(folder), fs::directory_iterator()};
}

bool is_output_name(std::string_view name) {
    constexpr auto suffixes = std::to_array<std::string_view>(
        {".png", ".jpg", ".webp", ".exr", ".depth.exr", ".normal.exr", ".albedo.png", ".id.exr"});
    const size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
    const bool is_view = digits >= 4 && std::ranges::count(suffixes, name.substr(digits)) > 0;
    return is_view || name == "transforms.json" || name == "id.json";
}

}  // namespace

Workspace::Workspace(const cli::BatchOptions& options)
    : path_(options.folder /
            (".unfinished-" + std::to_string(options.shard.index) + "-of-" + std::to_string(options.shard.count))) {
    std::error_code failure;
    fs::create_directories(path_, failure);
    if (failure) {
        throw Error(ErrorCode::Io, "cannot write to the folder: " + failure.message(), {}, options.folder.string());
    }
    // Workers do not inherit this kind of lock, so it ends with the command however that ends.
    lock_ = Descriptor(path_ / "lock", O_WRONLY | O_CREAT);
    const int locked = ::lockf(lock_.number(), F_TLOCK, 0);
    if (locked < 0 && (errno == EACCES || errno == EAGAIN)) {
        throw Error(ErrorCode::Io,
                    "another `bindery batch` is writing here; runs that share a folder need a --shard each", {},
                    options.folder.string());
    }
    checked(locked, "lock a file in the folder", options.folder);
    for (const fs::path& left : files_in(path_)) {
        if (left.filename() != "lock") {
            fs::remove_all(left, failure);
        }
    }
}

Workspace::~Workspace() {
    lock_ = Descriptor();  // NFS keeps a folder that holds an open file.
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

void publish(const fs::path& draft, const fs::path& folder) {
    std::error_code failure;
    fs::rename(draft, folder, failure);
    if (!failure) {
        return;
    }
    if (!is_directory(folder)) {
        fs::create_directories(folder.parent_path());
        fs::rename(draft, folder);
        return;
    }
    for (const fs::path& old : files_in(folder)) {
        if (is_output_name(old.filename().native()) && !exists(draft / old.filename())) {
            fs::remove(old);
        }
    }
    for (const fs::path& file : files_in(draft)) {
        fs::rename(file, folder / file.filename());
    }
    fs::remove(draft);
}

}  // namespace bindery::batch
