#pragma once

// Reading the text of STL and PLY files.

#include <string_view>
#include <vector>

namespace bindery::asset {

inline bool is_line_break(char letter) {
    return letter == '\n' || letter == '\r';
}

/// Control characters count as white space.
inline bool is_blank(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

std::string_view without_byte_order_mark(std::string_view content);

/// Cuts text at line breaks, into pieces for threads.
std::vector<std::string_view> split_into_blocks(std::string_view content);

/// Takes words, numbers and lines from a part of a file. Errors are ErrorCode::Malformed, and give the line.
class Words {
public:
    /// `part` lies within `file`.
    Words(std::string_view part, std::string_view file) : rest_(part), file_(file) {}

    std::string_view rest() const { return rest_; }

    /// The next word on this line, or an empty one.
    std::string_view word_on_line();
    /// The next word on any line, or an empty one.
    std::string_view word();
    /// What is left of this line, without the white space around it.
    std::string_view line();
    /// From this line. A decimal comma is accepted, as exporters write in some locales.
    double number();

    /// Throws "found `found`, expected `what`". An empty `found` is the end of the line or of the file.
    [[noreturn]] void expected(std::string_view what, std::string_view found) const;

private:
    std::string_view rest_;
    std::string_view file_;
};

}  // namespace bindery::asset
