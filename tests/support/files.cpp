#include "files.h"

#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

namespace bindery::test {

namespace fs = std::filesystem;

fs::path data_dir() {
    const char* chosen = std::getenv("BINDERY_TEST_DATA");
    return chosen != nullptr ? fs::path(chosen) : fs::path(BINDERY_SOURCE_DIR).parent_path() / "shared" / "data";
}

TempDir::TempDir() {
    std::random_device random;
    do {
        path_ = fs::temp_directory_path() / ("bindery-test-" + std::to_string(random()));
    } while (!fs::create_directory(path_));
}

TempDir::~TempDir() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path TempDir::write(const fs::path& name, std::string_view content) const {
    fs::path file = path_ / name;
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << content;
    return file;
}

std::string read_file(const fs::path& path) {
    std::ostringstream content;
    content << std::ifstream(path, std::ios::binary).rdbuf();
    return content.str();
}

}  // namespace bindery::test
