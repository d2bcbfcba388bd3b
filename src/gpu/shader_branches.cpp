#include <bindery/gpu/shader.h>

#include <algorithm>
#include <set>

#include "base/parse.h"

namespace bindery::gpu {
namespace {

constexpr size_t nowhere = std::string_view::npos;

bool is_in_name(char letter) {
    return letter == '_' || (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z') || static_cast<unsigned char>(letter) > 127;
}

/// The place after the comment that starts at `at`, or after that one character. Block comments nest.
size_t next_place(std::string_view code, size_t at) {
    if (code.substr(at, 2) == "//") {
        return std::min(code.find('\n', at), code.size());
    }
    size_t depth = 0;
    do {
        const std::string_view pair = code.substr(at, 2);
        const bool opens = pair == "/*";
        const bool closes = depth > 0 && pair == "*/";
        depth = depth + size_t{opens} - size_t{closes};
        at += opens || closes ? 2 : 1;
    } while (depth > 0 && at < code.size());
    return at;
}

/// The NAME if `if (NAME)` or `if (NAME &&` starts at `at`. WGSL allows no `||` beside `&&` without brackets.
std::string_view guard_at(std::string_view code, size_t at) {
    if (code[at] != 'i' || code.substr(at, 2) != "if" || (at > 0 && is_in_name(code[at - 1]))) {
        return {};
    }
    std::string_view rest = trim_start(code.substr(at + 2));
    if (!rest.starts_with('(')) {
        return {};
    }
    rest.remove_prefix(1);
    const std::string_view name(rest.begin(), std::ranges::find_if_not(rest, is_in_name));
    rest = trim_start(rest.substr(name.size()));
    if (rest.starts_with("&&")) {
        // `if (NAME && a) || b {` is no guard.
        size_t depth = 1;
        size_t end = 0;
        for (; end < rest.size() && depth > 0; end = next_place(rest, end)) {
            depth = depth + size_t{rest[end] == '('} - size_t{rest[end] == ')'};
        }
        rest.remove_prefix(end - 1);
    }
    return rest.starts_with(')') && trim_start(rest.substr(1)).starts_with('{') ? name : std::string_view();
}

/// Blanks the first block after `at`, if it is closed.
void empty_block(std::string& code, size_t at) {
    size_t start = nowhere;
    for (size_t depth = 0; at < code.size(); at = next_place(code, at)) {
        if (code[at] == '{' && depth++ == 0) {
            start = at + 1;
        } else if (code[at] == '}' && --depth == 0) {
            std::replace_if(&code[start], &code[at], [](char letter) { return letter != '\n'; }, ' ');
            return;
        }
    }
}

}  // namespace

std::vector<std::string> ComposedShader::guards() const {
    std::set<std::string_view> names;
    for (size_t at = 0; at < code.size(); at = next_place(code, at)) {
        if (const std::string_view name = guard_at(code, at); !name.empty()) {
            names.insert(name);
        }
    }
    return {names.begin(), names.end()};
}

void ComposedShader::remove_branches(std::span<const std::string> false_names) {
    for (size_t at = 0; at < code.size() && !false_names.empty(); at = next_place(code, at)) {
        const std::string_view name = guard_at(code, at);
        if (!name.empty() && std::ranges::find(false_names, name) != false_names.end()) {
            empty_block(code, at);
        }
    }
}

}  // namespace bindery::gpu
