#pragma once

#include "asset/files/file_tree.h"
#include "asset/warning_log.h"

namespace bindery::asset {

struct ArchivedModel {
    std::shared_ptr<FileTree> files;  ///< The archive's, below "/". Each is unpacked in memory when it is read.
    std::filesystem::path model;
};

/// Finds the model in a ZIP archive or, if that has none, in the archives that it holds. Throws ErrorCode::NotGltf if
/// there is none. The result is empty if the archive is itself a 3MF file. `max_decoded_bytes` is that of LoadOptions.
ArchivedModel open_archive(const Bytes& file, uint64_t max_decoded_bytes, WarningLog& warnings);

/// Finds the least deep file of this name, without looking in the archives that it holds. If there is none, `model` is
/// empty.
ArchivedModel find_in_archive(const Bytes& file, const std::string& name);

/// The ZIP archive that a path such as "wall.zip/cat.png" leads through; empty for any other path.
std::filesystem::path enclosing_archive(const std::filesystem::path& path);
/// As read_bytes, but the path may lead through a ZIP archive.
Bytes read_file_or_entry(const std::filesystem::path& path);

}  // namespace bindery::asset
