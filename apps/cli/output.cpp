#include "output.h"

#include <bindery/error.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

namespace bindery::cli {

std::string row(std::string_view label, std::string_view value) {
    constexpr size_t label_width = 14;
    std::string line(label);
    line.resize(std::max(label_width, label.size() + 1), ' ');
    return line + printable(value) + "\n";
}

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw Error(ErrorCode::Io, "cannot write to standard output: " + std::generic_category().message(errno));
    }
}

void say(std::string_view message) {
    std::fprintf(stderr, "bindery: %s\n", std::string(message).c_str());
}

}  // namespace bindery::cli
