#pragma once

#include <string>
#include <vector>

#include "asset/import/channel.h"

namespace bindery::asset {

/// Every message to and from an importer, in order. It holds the inputs too, so that they are compared exactly: a hash
/// could give one user's model to another.
using Transcript = std::vector<Message>;

/// One file's place in the cache of conversions. A cache that cannot be read or written is as good as an empty one.
class ConversionCache {
public:
    /// `importer` is the program, whose size and date are part of the key. A `max_bytes` of 0 turns the cache off.
    ConversionCache(const Bytes& file, std::string_view format, const std::filesystem::path& importer,
                    uint64_t max_bytes);

    /// Empty unless an undamaged one has this key.
    Transcript load() const;
    /// Deletes the least recently used entries to make room.
    void store(const Transcript& transcript) const;

private:
    std::filesystem::path path_;
    uint64_t max_bytes_;
};

}  // namespace bindery::asset
