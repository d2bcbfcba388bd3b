#pragma once

#include <bindery/error.h>

#include <optional>
#include <string_view>

#include "base/bytes.h"

namespace bindery::asset {

/// The parts of a .gltf or .glb file.
struct Container {
    std::string_view json;
    std::optional<Bytes> binary;  ///< A GLB's BIN chunk.
};

bool is_zip(const Bytes& file);

/// Tells the two forms apart by content. Throws ErrorCode::NotGltf, saying what the file is where that can be told.
Container open_container(const Bytes& file);

/// From a file's first bytes, how many of its `file_size` bytes must be read. Throws as `open_container` does for a
/// file that is not glTF, and if the JSON is too long.
uint64_t container_size(const Bytes& start, uint64_t file_size);

/// The text of a file that must be one JSON object. Otherwise throws `code`, saying what was found and what was
/// `expected`.
std::string_view open_json(const Bytes& file, ErrorCode code, std::string_view expected);

/// Describes the placeholder that a failed download or checkout leaves: a Git LFS pointer or an HTML page. Empty
/// otherwise.
std::string_view describe_placeholder(std::span<const std::byte> content);

}  // namespace bindery::asset
