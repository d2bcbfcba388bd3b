#pragma once

// Files that are part of the library, so that a program needs none beside it. They take no memory until they are read.

#include <string_view>

namespace bindery::emoji {

std::string_view font_file();
/// A line for each emoji: its characters, a tab and its name.
std::string_view names_file();

}  // namespace bindery::emoji
