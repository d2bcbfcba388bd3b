#pragma once

#include <bindery/error.h>

#include <format>
#include <string>

namespace bindery {

std::string vtext(std::string_view pattern, std::format_args arguments);

/// std::format, compiled once instead of in every file that uses it.
template <class... Args>
std::string text(std::format_string<const Args&...> pattern, const Args&... arguments) {
    return vtext(pattern.get(), std::make_format_args(arguments...));
}

/// Throws an Error with a formatted cause.
template <class... Args>
[[noreturn]] void fail(ErrorCode code, std::format_string<const Args&...> pattern, const Args&... arguments) {
    throw Error(code, vtext(pattern.get(), std::make_format_args(arguments...)));
}

}  // namespace bindery
