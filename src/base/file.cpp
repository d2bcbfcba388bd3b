#include <bindery/file.h>

#include "base/bytes.h"

namespace bindery {

void save_file(const std::filesystem::path& path, std::string_view content) {
    write_file_atomically(path, std::as_bytes(std::span(content)));
}

}  // namespace bindery
