#include <bindery/file.h>

#include <algorithm>

#include "base/bytes.h"

namespace bindery {

void save_file(const std::filesystem::path& path, std::string_view content) {
    write_file_atomically(path, std::as_bytes(std::span(content)));
}

bool is_within(const std::filesystem::path& path, const std::filesystem::path& root) {
    return std::mismatch(root.begin(), root.end(), path.begin(), path.end()).first == root.end();
}

}  // namespace bindery
