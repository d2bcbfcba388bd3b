#pragma once

#include <filesystem>
#include <string_view>

namespace bindery {

/// Writes a file as pictures are written: it appears whole or not at all, and on failure one already there is kept.
/// Throws ErrorCode::Io.
void save_file(const std::filesystem::path& path, std::string_view content);

}  // namespace bindery
