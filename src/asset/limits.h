#pragma once

// The limits of docs/limits.md that the loader enforces.

#include <cstdint>

namespace bindery::asset::limits {

inline constexpr uint64_t mebibyte = uint64_t{1} << 20;

inline constexpr uint64_t json_bytes = 4095 * mebibyte;
inline constexpr int64_t json_depth = 512;
inline constexpr uint64_t list_entries = uint64_t{1} << 25;  ///< Of nodes, of accessors, and so on.
/// Unrolled to a list, a strip of this length still has a 32-bit count.
inline constexpr uint64_t accessor_elements = uint64_t{1} << 30;

inline constexpr uint64_t warnings = 1000;
/// Every node that uses a mesh may inherit its name, so a longer one is truncated.
inline constexpr uint64_t mesh_name_bytes = 256;

inline constexpr uint64_t archive_entries = uint64_t{1} << 17;  ///< With those of the archives in it.
inline constexpr int archive_depth = 3;                         ///< An archive in an archive in an archive.

/// A limit that grows with the files that were read, so that a small file cannot claim much.
struct ScaledLimit {
    uint64_t floor;
    uint64_t per_input_byte;

    constexpr uint64_t of(uint64_t input_bytes) const {
        return input_bytes * per_input_byte > floor ? input_bytes * per_input_byte : floor;
    }
};

inline constexpr ScaledLimit decoded_bytes{128 * mebibyte, 128};
inline constexpr ScaledLimit scratch_bytes{128 * mebibyte, 512};
inline constexpr ScaledLimit checked_values{128 * mebibyte, 64};
inline constexpr ScaledLimit posed_bytes{1024 * mebibyte, 128};
inline constexpr ScaledLimit pixel_bytes{2048 * mebibyte, 1024};

/// What an importer's process may take.
inline constexpr ScaledLimit import_bytes{4096 * mebibyte, 256};
inline constexpr double import_seconds = 30;
inline constexpr double import_seconds_per_mebibyte = 30;

}  // namespace bindery::asset::limits
