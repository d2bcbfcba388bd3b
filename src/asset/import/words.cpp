#include "asset/import/words.h"

#include <fast_float/fast_float.h>

#include <algorithm>

#include "asset/json/json.h"

namespace bindery::asset {
namespace {

/// Removes and returns the letters before the first for which `stops` holds.
template <class Stops>
std::string_view take_before(std::string_view& rest, const Stops& stops) {
    const std::string_view taken(rest.begin(), std::ranges::find_if(rest, stops));
    rest.remove_prefix(taken.size());
    return taken;
}

}  // namespace

std::string_view without_byte_order_mark(std::string_view content) {
    return content.substr(content.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::vector<std::string_view> split_into_blocks(std::string_view content) {
    constexpr size_t block_bytes = size_t{1} << 17;
    std::vector<std::string_view> blocks;
    while (!content.empty()) {
        std::string_view beyond = content.substr(std::min(block_bytes, content.size()));
        take_before(beyond, is_line_break);
        blocks.push_back(content.substr(0, content.size() - beyond.size()));
        content = beyond;
    }
    return blocks;
}

std::string_view Words::word_on_line() {
    take_before(rest_, [](char letter) { return !is_blank(letter) || is_line_break(letter); });
    return take_before(rest_, is_blank);
}

std::string_view Words::word() {
    take_before(rest_, [](char letter) { return !is_blank(letter); });
    return take_before(rest_, is_blank);
}

std::string_view Words::line() {
    take_before(rest_, [](char letter) { return !is_blank(letter) || is_line_break(letter); });
    std::string_view line = take_before(rest_, is_line_break);
    while (!line.empty() && is_blank(line.back())) {
        line.remove_suffix(1);
    }
    return line;
}

double Words::number() {
    const std::string_view found = word_on_line();
    const char* first = found.data() + (found.starts_with('+') ? 1 : 0);
    const char* last = found.data() + found.size();
    double value = 0;
    for (const char point : {'.', ','}) {
        const fast_float::parse_options options(fast_float::chars_format::general, point);
        if (first != last && fast_float::from_chars_advanced(first, last, value, options).ptr == last) {
            return value;
        }
    }
    expected("a number", found);
}

void Words::expected(std::string_view what, std::string_view found) const {
    const std::string_view before = file_.substr(0, static_cast<size_t>(rest_.data() - file_.data()));
    const auto line = 1 + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
    if (std::ranges::all_of(file_.substr(before.size()), is_blank)) {
        fail(ErrorCode::Malformed, "the file is truncated: it ends on line {}, expected {}", line, what);
    }
    fail(ErrorCode::Malformed, "line {}: found {}, expected {}", line,
         found.empty() ? "the end of the line" : quote(found), what);
}

}  // namespace bindery::asset
