#pragma once

#include <string>
#include <string_view>

#include "common/text.h"

namespace bindery::cli {

using app::printable;
using app::printable_lines;

/// A line of a table, with the value made printable.
std::string row(std::string_view label, std::string_view value);

/// Writes to standard output. Throws ErrorCode::Io if that fails.
void print(std::string_view text);
/// Writes a line to standard error.
void say(std::string_view message);

}  // namespace bindery::cli
