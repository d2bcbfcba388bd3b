#pragma once

#include <cstdint>
#include <span>

namespace bindery::browser {

/// Decodes a zlib stream (RFCs 1950 and 1951), and says whether it was sound and filled `decoded` exactly. Its checksum
/// is left unread. The browser's own inflater cannot be waited for, and those in JavaScript take most of a load.
bool inflate(std::span<const uint8_t> encoded, std::span<uint8_t> decoded);

}  // namespace bindery::browser
