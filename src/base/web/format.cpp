#include "base/web/format.h"

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>

namespace bindery::browser {
namespace {

/// [format.string.std]
struct Spec {
    char fill = ' ';
    char align = 0;
    std::string flags = "%";  ///< Those of printf.
    int width = 0;
    int precision = -1;
    char type = 0;
};

template <class... Values>
std::string print(const std::string& conversion, Values... values) {
    std::string printed(std::snprintf(nullptr, 0, conversion.c_str(), values...), '\0');
    std::snprintf(printed.data(), printed.size() + 1, conversion.c_str(), values...);
    return printed;
}

/// The fewest digits that read back as the number, with an exponent only if that is shorter.
std::string print_shortest(const std::string& flags, double number, bool is_float) {
    const auto reads_back = [&](const std::string& digits) {
        return (is_float ? std::strtof(digits.c_str(), nullptr) : std::strtod(digits.c_str(), nullptr)) == number;
    };
    std::string scientific = print(flags + ".0e", number);
    if (!std::isfinite(number)) {
        return scientific;
    }
    int decimals = 0;
    while (!reads_back(scientific)) {
        scientific = print(flags + ".*e", ++decimals, number);
    }
    const auto exponent = static_cast<int>(std::strtol(&scientific[scientific.find('e') + 1], nullptr, 10));
    const std::string fixed = print(flags + ".*f", std::max(decimals - exponent, 0), number);
    return fixed.size() <= scientific.size() ? fixed : scientific;
}

template <class Value>
std::string write(const Value& value, Spec& spec) {
    const int zeros = spec.flags.ends_with('0') ? spec.width : 0;
    if constexpr (std::is_convertible_v<Value, std::string_view>) {
        spec.align = spec.align == 0 ? '<' : spec.align;
        return std::string(std::string_view(value).substr(0, static_cast<size_t>(spec.precision)));
    } else if constexpr (std::is_floating_point_v<Value>) {
        if (spec.type == 0 && spec.precision < 0) {
            return print_shortest(spec.flags, static_cast<double>(value), std::is_same_v<Value, float>);
        }
        const char type = spec.type == 0 ? 'g' : spec.type;
        return print(spec.flags + "*.*" + type, zeros, spec.precision, static_cast<double>(value));
    } else if constexpr (std::is_same_v<Value, bool>) {
        return write(value ? "true" : "false", spec);
    } else if constexpr (std::is_same_v<Value, char>) {
        return spec.type == 0 ? write(std::string_view(&value, 1), spec) : write(static_cast<uint8_t>(value), spec);
    } else if constexpr (std::is_integral_v<Value>) {
        const bool has_base = spec.type == 'x' || spec.type == 'X' || spec.type == 'o';
        const char decimal = std::is_signed_v<Value> ? 'd' : 'u';
        return print(spec.flags + "*ll" + (has_base ? spec.type : decimal), zeros, static_cast<long long>(value));
    } else if constexpr (std::is_pointer_v<Value>) {
        return print("%p", value);
    } else {
        return "?";
    }
}

/// The compiler has checked the pattern against its arguments.
class Formatter {
public:
    Formatter(std::string_view pattern, std::format_args arguments) : rest_(pattern), arguments_(arguments) {}

    std::string run() {
        std::string out;
        while (!rest_.empty()) {
            const char first = rest_.front();
            rest_.remove_prefix(1);
            const bool is_doubled = (first == '{' || first == '}') && take({&first, 1}) != 0;
            out += first == '{' && !is_doubled ? take_field() : std::string(1, first);
        }
        return out;
    }

private:
    /// The next character, if it is one of these.
    char take(std::string_view wanted) {
        if (rest_.empty() || wanted.find(rest_.front()) == std::string_view::npos) {
            return 0;
        }
        return std::exchange(rest_, rest_.substr(1)).front();
    }

    int take_digits(int absent) {
        int number = -1;
        while (const char digit = take("0123456789")) {
            number = 10 * std::max(number, 0) + (digit - '0');
        }
        return number < 0 ? absent : number;
    }

    auto take_argument() { return arguments_.get(take_digits(next_++)); }

    int take_count(int absent) {
        if (take("{") == 0) {
            return take_digits(absent);
        }
        Spec plain;
        const std::string count = visit_format_arg([&](auto value) { return write(value, plain); }, take_argument());
        take("}");
        return static_cast<int>(std::strtol(count.c_str(), nullptr, 10));
    }

    Spec take_spec() {
        Spec spec;
        if (rest_.find_first_of("<^>", 1) == 1 && rest_.front() != '}') {
            spec.fill = take(rest_);
        }
        spec.align = take("<^>");
        for (const std::string_view flags : {"+ ", "#", "0"}) {
            if (const char flag = take(flags)) {
                spec.flags += flag;
            }
        }
        spec.width = take_count(0);
        spec.precision = take(".") != 0 ? take_count(0) : -1;
        spec.type = take("dxXoeEfFgG");
        return spec;
    }

    std::string take_field() {
        const auto argument = take_argument();
        Spec spec = take(":") != 0 ? take_spec() : Spec();
        rest_.remove_prefix(rest_.find('}') + 1);
        const std::string written = visit_format_arg([&](auto value) { return write(value, spec); }, argument);
        const size_t gap = std::max<size_t>(spec.width, written.size()) - written.size();
        const size_t after = spec.align == '<' ? gap : spec.align == '^' ? (gap + 1) / 2 : 0;
        return std::string(gap - after, spec.fill) + written + std::string(after, spec.fill);
    }

    std::string_view rest_;
    std::format_args arguments_;
    int next_ = 0;
};

}  // namespace

std::string format(std::string_view pattern, std::format_args arguments) {
    return Formatter(pattern, arguments).run();
}

}  // namespace bindery::browser
