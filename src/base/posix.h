#pragma once

// For the *_posix.cpp files, which hold all file access that needs more than the C++ library.

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

namespace bindery::posix {

inline constexpr size_t huge_page = size_t{2} << 20;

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
    Descriptor(const std::filesystem::path& path, int flags)
        : number_(checked(::open(path.c_str(), flags | O_CLOEXEC | O_NOCTTY, 0666))) {}
    Descriptor(const Descriptor& folder, const std::filesystem::path& name, int flags)
        : number_(checked(::openat(folder.number_, name.c_str(), flags | O_CLOEXEC | O_NOCTTY))) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() {
        if (number_ >= 0) {
            ::close(number_);
        }
    }

    int number() const { return number_; }
    Descriptor duplicate() const { return Descriptor(checked(::fcntl(number_, F_DUPFD_CLOEXEC, 0))); }

    /// Network file systems report a full disk only here.
    void close() { checked(::close(std::exchange(number_, -1))); }

private:
    explicit Descriptor(int number) : number_(number) {}

    int number_;
};

/// False if the file ends first.
inline bool read_range(const Descriptor& file, std::byte* content, size_t begin, size_t end) {
    while (begin < end) {
        const ssize_t count = ::pread(file.number(), content + begin, end - begin, static_cast<off_t>(begin));
        if (count == 0) {
            return false;
        }
        begin += count < 0 && errno == EINTR ? 0 : checked(count);
    }
    return true;
}

inline struct stat status_of(const Descriptor& file) {
    struct stat status{};
    checked(::fstat(file.number(), &status));
    return status;
}

/// Bindery's own, by the XDG Base Directory Specification. Empty if the user has none.
inline std::filesystem::path cache_folder() {
    for (const auto& [variable, below] : {std::pair("XDG_CACHE_HOME", "bindery"), {"HOME", ".cache/bindery"}}) {
        if (const char* value = std::getenv(variable); value != nullptr && value[0] == '/') {
            return std::filesystem::path(value) / below;
        }
    }
    return {};
}

}  // namespace bindery::posix
