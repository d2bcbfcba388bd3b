#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace bindery {

/// Immutable bytes, with shared ownership of their storage. Cheap to copy.
struct Bytes {
    std::span<const std::byte> span;
    std::shared_ptr<const void> owner;

    template <class T>
    static Bytes own(std::vector<T> values) {
        auto kept = std::make_shared<const std::vector<T>>(std::move(values));
        return {std::as_bytes(std::span(*kept)), kept};
    }

    Bytes slice(size_t offset, size_t size) const { return {span.subspan(offset, size), owner}; }
};

/// Reads a value that need not be aligned.
template <class T>
T read_as(const void* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

/// The items' bytes as characters.
template <class T>
std::string_view as_text(std::span<T> items) {
    return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

/// Uninitialised memory that is aligned for any scalar. A large block has huge pages where the system allows, since
/// most of the time to fill it would go into page faults.
std::shared_ptr<std::byte> allocate_bytes(size_t size);

struct ReadOptions {
    uint64_t max_bytes = UINT64_MAX;  ///< The rest of a longer file is left unread.
    bool follows_links = true;        ///< If not, the path must be absolute, and a link anywhere in it is an error.
};

/// Reads a regular file, on all cores if it is large. Throws ErrorCode::Io, naming the path and the system's reason; a
/// folder, pipe or device is refused at once.
Bytes read_bytes(const std::filesystem::path& path, const ReadOptions& options = {});

/// `OnDisk` calls fsync, so that the file survives a power cut. That takes milliseconds.
enum class Durability { Cached, OnDisk };

/// Replaces the file in one step, or throws ErrorCode::Io and leaves everything as it was. A link is followed, and
/// the file keeps its permissions. A device, a pipe or /dev/stdout cannot be replaced, and is written to instead.
void write_file_atomically(const std::filesystem::path& path, std::span<const std::byte> content,
                           Durability durability = Durability::Cached);

}  // namespace bindery
