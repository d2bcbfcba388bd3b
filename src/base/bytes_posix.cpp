// All of Bindery's file access that needs more than the C++ library. Another platform replaces this file.

#include <bindery/error.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <optional>
#include <random>
#include <string>
#include <system_error>
#include <utility>

#include "base/bytes.h"

namespace bindery {
namespace {

namespace fs = std::filesystem;

/// Passes on the result of a system call, or throws its error.
template <class Result>
Result checked(Result result) {
    if (result < 0) {
        throw std::system_error(errno, std::generic_category());
    }
    return result;
}

class Descriptor {
public:
    Descriptor(const fs::path& path, int flags)
        : number_(checked(::open(path.c_str(), flags | O_CLOEXEC | O_NOCTTY, 0666))) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (number_ >= 0) {
            ::close(number_);
        }
    }

    int number() const { return number_; }

    /// Network file systems report a full disk only here.
    void close() { checked(::close(std::exchange(number_, -1))); }

private:
    int number_;
};

Bytes map(const Descriptor& file, size_t size) {
    if (size == 0) {
        return {};
    }
    void* address = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.number(), 0);
    checked(address == MAP_FAILED ? -1 : 0);
    const auto unmap = [size](void* start) { ::munmap(start, size); };
    return {{static_cast<const std::byte*>(address), size}, std::shared_ptr<void>(address, unmap)};
}

void write_all(int descriptor, std::span<const std::byte> content) {
    while (!content.empty()) {
        const ssize_t written = ::write(descriptor, content.data(), content.size());
        if (written >= 0 || errno != EINTR) {
            content = content.subspan(checked(written));
        }
    }
}

/// The number N, if the path is /dev/fd/N by any name.
std::optional<int> named_descriptor(const fs::path& path) {
    const std::string name = path.filename().string();
    int number = 0;
    const auto [end, failure] = std::from_chars(name.data(), name.data() + name.size(), number);
    std::error_code absent;
    if (failure == std::errc() && *end == '\0' && fs::equivalent(path.parent_path(), "/dev/fd", absent)) {
        return number;
    }
    return std::nullopt;
}

/// Where the links lead, even if no file is there yet. Stops at an open descriptor, which may have no name.
fs::path follow_links(fs::path path) {
    constexpr int most_links = 40;  // as Linux
    for (int links = 0; fs::is_symlink(path) && !named_descriptor(path); ++links) {
        if (links == most_links) {
            throw std::system_error(ELOOP, std::generic_category());
        }
        path = path.parent_path() / fs::read_symlink(path);
    }
    return path;
}

/// The file is in place by now, so a folder that cannot be read or flushed is no failure.
void flush_folder(const fs::path& folder) {
    if (const int number = ::open((folder / ".").c_str(), O_RDONLY | O_CLOEXEC); number >= 0) {
        ::fsync(number);
        ::close(number);
    }
}

void replace(const fs::path& path, const fs::file_status& old, std::span<const std::byte> content,
             Durability durability) {
    if (fs::exists(old)) {
        checked(::access(path.c_str(), W_OK));  // renaming would ignore that the file is read-only
    }
    const fs::path draft = path.parent_path() / (".bindery-" + std::to_string(std::random_device()()) + ".tmp");
    Descriptor file(draft, O_WRONLY | O_CREAT | O_EXCL);
    try {
        if (fs::exists(old)) {
            // Some file systems have no permissions to keep, so this may fail.
            ::fchmod(file.number(), static_cast<mode_t>(old.permissions() & fs::perms::all));
        }
        write_all(file.number(), content);
        if (durability == Durability::OnDisk) {
            checked(::fsync(file.number()));
        }
        file.close();
        fs::rename(draft, path);
    } catch (...) {
        ::unlink(draft.c_str());
        throw;
    }
    if (durability == Durability::OnDisk) {
        flush_folder(path.parent_path());
    }
}

}  // namespace

Bytes map_file(const fs::path& path) {
    const auto unreadable = [&](const std::string& reason) {
        return Error(ErrorCode::Io, "cannot read the file: " + reason, {}, path.string());
    };
    try {
        // Without O_NONBLOCK, opening a pipe waits for its writer.
        const Descriptor file(path, O_RDONLY | O_NONBLOCK);
        struct stat status{};
        checked(::fstat(file.number(), &status));
        if (!S_ISREG(status.st_mode)) {
            const std::string found = S_ISDIR(status.st_mode) ? "a folder" : "a pipe or a device";
            throw unreadable("found " + found + ", expected a regular file");
        }
        return map(file, static_cast<size_t>(status.st_size));
    } catch (const std::system_error& error) {
        throw unreadable(error.code().message());
    }
}

void write_file_atomically(const fs::path& path, std::span<const std::byte> content, Durability durability) {
    try {
        const fs::path target = follow_links(path);
        const fs::file_status status = fs::status(target);
        if (const std::optional<int> descriptor = named_descriptor(target)) {
            write_all(*descriptor, content);
        } else if (fs::exists(status) && !fs::is_regular_file(status)) {
            write_all(Descriptor(target, O_WRONLY).number(), content);
        } else {
            replace(target, status, content, durability);
        }
    } catch (const std::system_error& error) {
        throw Error(ErrorCode::Io, "cannot write the file: " + error.code().message(), {}, path.string());
    }
}

}  // namespace bindery
