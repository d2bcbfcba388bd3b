#include "common/text.h"

#include <bindery/asset.h>

#include <algorithm>
#include <array>
#include <cstdio>

namespace bindery::app {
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

char to_lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), to_lower);
    return lower;
}

std::vector<std::string> words_of(std::string_view text) {
    std::vector<std::string> words;
    while (!text.empty()) {
        const size_t end = std::min(text.find_first_of(" ,:"), text.size());
        if (end > 0) {
            words.push_back(lower_case(text.substr(0, end)));
        }
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return words;
}

}  // namespace

std::string printable(std::string_view text) {
    return escape(text, false);
}

std::string printable_lines(std::string_view text) {
    return escape(text, true);
}

std::string extension_of(const std::filesystem::path& path) {
    return lower_case(path.extension().string());
}

bool names_a_model(const std::filesystem::path& path) {
    return std::ranges::count(model_extensions, extension_of(path)) > 0;
}

std::vector<std::string> around_model_extensions(std::vector<std::string> first, const std::vector<std::string>& last) {
    first.insert(first.end(), model_extensions.begin(), model_extensions.end());
    first.insert(first.end(), last.begin(), last.end());
    return first;
}

std::string counted(uint64_t count, std::string_view noun) {
    return with_commas(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string with_commas(uint64_t count) {
    std::string digits = std::to_string(count);
    for (size_t end = digits.size(); end > 3; end -= 3) {
        digits.insert(end - 3, ",");
    }
    return digits;
}

std::string decimal(double value, int places) {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%.*f", places, value);
    return digits.data();
}

std::string significant(double value, int digits) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.*g", digits, value);
    return text.data();
}

Query::Query(std::string_view words) : words_(words_of(words)) {}

bool Query::matches(std::string_view name) const {
    return std::ranges::all_of(
        words_, [&](const std::string& word) { return !std::ranges::search(name, word, {}, to_lower).empty(); });
}

int Query::rank(std::string_view name) const {
    const std::vector<std::string> own = words_of(name);
    if (own == words_) {
        return 0;
    }
    return std::ranges::all_of(words_, [&](const std::string& word) { return std::ranges::count(own, word) > 0; }) ? 1
                                                                                                                   : 2;
}

}  // namespace bindery::app
