#pragma once

#include <CLI/CLI.hpp>

#include "values.h"

namespace bindery::cli {

/// How an option appears in the help, and what its error says was expected.
struct Usage {
    std::string names;
    std::string placeholder;
    std::string help;
    std::string expected;
};

inline std::optional<std::string> parse_text(const std::string& text) {
    return text.empty() ? std::nullopt : std::optional(text);
}

/// Adds options under one heading of a command's help.
class OptionSection {
public:
    OptionSection(CLI::App& command, std::string heading) : command_(command), heading_(std::move(heading)) {}

    template <class Target, class Parse>
    CLI::Option* value(const Usage& usage, Target& target, Parse parse) {
        return add(usage, [&target, parse](const std::string& text) {
            const auto parsed = parse(text);
            if (parsed) {
                target = *parsed;  // NOLINT(bugprone-optional-value-conversion): only some targets are optional
            }
            return parsed.has_value();
        });
    }

    template <class Target>
    CLI::Option* text(Usage usage, Target& target) {
        usage.expected = usage.expected.empty() ? usage.placeholder : usage.expected;
        return value(usage, target, parse_text);
    }

    /// An option that may be repeated, and counts each time.
    template <class Item, class Parse>
    CLI::Option* list(const Usage& usage, std::vector<Item>& target, Parse parse) {
        const auto store = [&target, parse](const std::string& text) {
            const auto parsed = parse(text);
            if (parsed) {
                target.push_back(*parsed);
            }
            return parsed.has_value();
        };
        return add(usage, store)->take_all();
    }

    CLI::Option* patterns(const std::string& name, const std::string& help, std::vector<std::string>& target) {
        return list({name, "PATTERN", help, "a node's name, in which * is any text"}, target, parse_text);
    }

    template <class Target>
    CLI::Option* count(Usage usage, Target& target, uint32_t most) {
        usage.expected = "a count from 1 to " + std::to_string(most);
        return value(usage, target, [most](const std::string& text) { return parse_count(text, most); });
    }

    template <class Target>
    CLI::Option* number(const Usage& usage, Target& target, double low, double high) {
        return value(usage, target, [=](const std::string& text) { return parse_between(text, low, high); });
    }

    CLI::Option* color(const std::string& name, const std::string& help, std::array<uint8_t, 3>& target) {
        return value({name, "#rrggbb", help, "a colour in quotes, such as '#ff8000'"}, target, parse_color);
    }

    CLI::Option* flag(const std::string& name, const std::string& help, bool& target) {
        return command_.add_flag(name, target, help)->option_text(" ")->group(heading_);
    }

    /// The first choice is the default.
    template <class Target, class T, size_t Count>
    CLI::Option* choice(const std::string& name, const std::string& help, Target& target,
                        const std::array<app::Choice<T>, Count>& choices) {
        std::string words;
        for (const app::Choice<T>& choice : choices) {
            words += (words.empty() ? "" : "|") + std::string(choice.word);
        }
        return value({name, words, help, words}, target, [&choices](const std::string& text) {
            const auto found = std::ranges::find(choices, text, &app::Choice<T>::word);
            return found == choices.end() ? std::nullopt : std::optional(found->value);
        });
    }

private:
    CLI::Option* add(const Usage& usage, const std::function<bool(const std::string&)>& store) {
        const auto parse = [usage, store](const CLI::results_t& texts) {
            for (const std::string& text : texts) {
                if (!store(text)) {
                    throw Error(ErrorCode::InvalidArgument, usage.names.substr(usage.names.find(',') + 1) + " is \"" +
                                                                text + "\"; expected " + usage.expected);
                }
            }
            return true;
        };
        // The last of a repeated option wins, so that scripts can append to a command.
        return command_.add_option(usage.names, parse, usage.help)
            ->type_name(usage.placeholder)
            ->option_text(usage.placeholder)
            ->group(heading_)
            ->take_last();
    }

    CLI::App& command_;
    std::string heading_;
};

}  // namespace bindery::cli
