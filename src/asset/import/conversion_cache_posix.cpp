#include <libdeflate.h>

#include <map>

#include "asset/import/conversion_cache.h"
#include "base/posix.h"
#include "base/rounding.h"
#include "base/text.h"

namespace bindery::asset {
namespace {

namespace fs = std::filesystem;

// An entry is its messages, each padded to 8 bytes, and then their CRC-32.
constexpr size_t entry_alignment = 8;

uint32_t crc_of(std::span<const std::byte> bytes) {
    return libdeflate_crc32(0, bytes.data(), bytes.size());
}

template <class T>
void append_value(std::vector<std::byte>& bytes, const T& value) {
    std::ranges::copy(std::as_bytes(std::span(&value, 1)), std::back_inserter(bytes));
}

void shrink_folder(const fs::path& folder, uint64_t max_bytes) {
    std::multimap<fs::file_time_type, std::pair<fs::path, uint64_t>, std::greater<>> newest_first;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        // Another process may have deleted it.
        std::error_code gone;
        if (const uint64_t size = entry.file_size(gone); !gone) {
            newest_first.emplace(entry.last_write_time(gone), std::pair(entry.path(), size));
        }
    }
    uint64_t total = 0;
    for (const auto& [time, entry] : newest_first) {
        total += entry.second;
        if (total > max_bytes) {
            fs::remove(entry.first);
        }
    }
}

}  // namespace

ConversionCache::ConversionCache(const Bytes& file, std::string_view format, const fs::path& importer,
                                 uint64_t max_bytes)
    : max_bytes_(max_bytes) {
    const fs::path folder = posix::cache_folder();
    struct stat program{};
    if (!folder.empty() && file.span.size() < max_bytes && ::stat(importer.c_str(), &program) == 0) {
        // The number is the version of the format.
        path_ = folder / "conversions-1" /
                text("{}-{:x}-{:08x}-{:x}-{:x}", format, file.span.size(), crc_of(file.span), program.st_size,
                     program.st_mtime);
    }
}

Transcript ConversionCache::load() const {
    std::error_code unknown;
    if (!fs::exists(path_, unknown)) {
        return {};
    }
    Bytes rest;
    try {
        fs::last_write_time(path_, fs::file_time_type::clock::now(), unknown);
        rest = read_bytes(path_);
    } catch (const Error&) {
        return {};
    }
    const size_t size = rest.span.size() - sizeof(uint32_t);
    if (rest.span.size() % entry_alignment != sizeof(uint32_t) ||
        crc_of(rest.span.first(size)) != read_as<uint32_t>(&rest.span[size])) {
        return {};
    }
    Transcript transcript;
    for (size_t at = 0; at + sizeof(Message::Header) <= size;) {
        const auto header = read_as<Message::Header>(&rest.span[at]);
        at += sizeof header;
        if (header.size > size - at) {
            return {};
        }
        transcript.push_back({header.kind, rest.slice(at, header.size)});
        at += align_up(static_cast<size_t>(header.size), entry_alignment);
    }
    return transcript;
}

void ConversionCache::store(const Transcript& transcript) const {
    uint64_t size = sizeof(uint32_t);
    for (const Message& message : transcript) {
        size += sizeof(Message::Header) + align_up(message.content.span.size(), entry_alignment);
    }
    if (path_.empty() || size > max_bytes_) {
        return;
    }
    std::vector<std::byte> bytes;
    bytes.reserve(size);
    for (const Message& message : transcript) {
        append_value(bytes, Message::Header{message.kind, message.content.span.size()});
        bytes.insert(bytes.end(), message.content.span.begin(), message.content.span.end());
        bytes.resize(align_up(bytes.size(), entry_alignment));
    }
    append_value(bytes, crc_of(bytes));
    try {
        fs::create_directories(path_.parent_path());
        // The models may be confidential.
        fs::permissions(path_.parent_path(), fs::perms::owner_all);
        shrink_folder(path_.parent_path(), max_bytes_ - size);
        write_file_atomically(path_, bytes);
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): the next load converts again
    }
}

}  // namespace bindery::asset
