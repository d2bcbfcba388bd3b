#include "output.h"

#include <bindery/error.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

namespace bindery::cli {
namespace {

std::string escape(std::string_view text, bool keep_lines) {
    std::string result;
    for (size_t i = 0; i < text.size(); ++i) {
        // UTF-8 writes the controls U+0080 to U+009F as 0xC2 and then their code.
        const bool wide_control = text[i] == '\xC2' && i + 1 < text.size() && (text[i + 1] & 0xE0) == 0x80;
        i += wide_control ? 1 : 0;
        const auto code = static_cast<unsigned char>(text[i]);
        if (wide_control || code == 0x7F || (code < ' ' && !(keep_lines && code == '\n'))) {
            std::array<char, 8> escaped{};
            std::snprintf(escaped.data(), escaped.size(), "\\u%04x", code);
            result += escaped.data();
        } else {
            result += text[i];
        }
    }
    return result;
}

}  // namespace

std::string printable(std::string_view text) {
    return escape(text, false);
}

std::string printable_lines(std::string_view text) {
    return escape(text, true);
}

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
