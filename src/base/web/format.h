#pragma once

#include <format>
#include <string>
#include <string_view>

namespace bindery::browser {

/// std::vformat for text and numbers, on the C library's printf. libc++'s own brings locales and Unicode's tables,
/// which were a tenth of the download. A width counts bytes, and the options `L`, `a` and `b` are ignored.
std::string format(std::string_view pattern, std::format_args arguments);

}  // namespace bindery::browser
