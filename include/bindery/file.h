#pragma once

#include <filesystem>
#include <string_view>

namespace bindery {

/// Writes a file as pictures are written: it appears whole or not at all, and on failure one already there is kept.
/// Throws ErrorCode::Io.
void save_file(const std::filesystem::path& path, std::string_view content);

/// Whether `path` is `root` or lies below it. Both are absolute and free of links and dots, and end in no separator.
bool is_within(const std::filesystem::path& path, const std::filesystem::path& root);

}  // namespace bindery
