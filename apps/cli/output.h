#pragma once

#include <string>
#include <string_view>

namespace bindery::cli {

/// Escapes control characters, so that text from a file cannot steer a terminal or forge a line.
std::string printable(std::string_view text);
/// The same, but keeps line breaks.
std::string printable_lines(std::string_view text);

/// A line of a table, with the value made printable.
std::string row(std::string_view label, std::string_view value);

/// Writes to standard output. Throws ErrorCode::Io if that fails.
void print(std::string_view text);
/// Writes a line to standard error.
void say(std::string_view message);

}  // namespace bindery::cli
