#include <bindery/error.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>

#include "base/bytes.h"
#include "base/leased_mapping.h"
#include "base/parallel.h"
#include "base/rounding.h"

namespace bindery {
namespace {

namespace fs = std::filesystem;
using posix::Descriptor;
using posix::huge_page;
using posix::read_range;
using posix::status_of;

/// A smaller file is copied in less time than it takes to start a thread and to fault its pages in.
constexpr size_t least_to_map = size_t{4} << 20;
// Without O_NONBLOCK, opening a pipe blocks until it has a writer.
constexpr int read_flags = O_RDONLY | O_NONBLOCK;

/// Opens one name at a time, so that no link is followed, however the folders change meanwhile.
Descriptor open_without_links(const fs::path& path) {
    Descriptor folder("/", O_PATH);
    for (const fs::path& name : path.parent_path().relative_path()) {
        folder = Descriptor(folder, name, O_PATH | O_DIRECTORY | O_NOFOLLOW);
    }
    return {folder, path.filename(), read_flags | O_NOFOLLOW};
}

bool is_unchanged(const struct stat& before, const struct stat& after) {
    return before.st_size == after.st_size && before.st_mtim.tv_sec == after.st_mtim.tv_sec &&
           before.st_mtim.tv_nsec == after.st_mtim.tv_nsec;
}

}  // namespace

std::shared_ptr<std::byte> allocate_bytes(size_t size) {
    const bool is_large = size >= 2 * huge_page;
    void* memory = is_large ? std::aligned_alloc(huge_page, align_up(size, huge_page)) : std::malloc(size);
    if (memory == nullptr) {
        throw std::bad_alloc();
    }
    if (is_large) {
        ::madvise(memory, size, MADV_HUGEPAGE);
    }
    return {static_cast<std::byte*>(memory), std::free};
}

// A plain mmap is not safe: overwriting the file would change bytes that were already validated, and truncating it
// would raise SIGBUS.
Bytes read_bytes(const fs::path& path, const ReadOptions& options) {
    const auto unreadable = [&](const std::string& reason) {
        return Error(ErrorCode::Io, "cannot read the file: " + reason, {}, path.string());
    };
    try {
        const Descriptor file = options.follows_links ? Descriptor(path, read_flags) : open_without_links(path);
        const struct stat status = status_of(file);
        if (!S_ISREG(status.st_mode)) {
            const std::string found = S_ISDIR(status.st_mode) ? "a folder" : "a pipe or a device";
            throw unreadable("found " + found + ", expected a regular file");
        }
        const size_t size = std::min<uint64_t>(status.st_size, options.max_bytes);
        if (size == 0) {
            return {};
        }
        if (const std::optional<Bytes> mapped = size >= least_to_map ? map_under_lease(file, size) : std::nullopt) {
            return *mapped;
        }
        const std::shared_ptr<std::byte> content = allocate_bytes(size);
        const auto read_pages = [&](size_t first, size_t last) {
            return read_range(file, content.get(), first * huge_page, std::min(last * huge_page, size));
        };
        const bool is_whole = parallel_reduce(divide_up(size, huge_page), 1, read_pages, std::logical_and());
        if (!is_whole || !is_unchanged(status, status_of(file))) {
            throw unreadable("another program changed it while it was being read");
        }
        return {{content.get(), size}, content};
    } catch (const std::system_error& error) {
        throw unreadable(error.code().message());
    } catch (const std::bad_alloc&) {
        throw Error(ErrorCode::OutOfMemory, "there is not enough memory to read the file", {}, path.string());
    }
}

}  // namespace bindery
