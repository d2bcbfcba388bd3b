#pragma once

#include <bindery/settings.h>

#include <cmath>
#include <random>

namespace bindery::test {

/// Text that the setting takes.
inline std::string random_text(const Setting& setting, std::mt19937& random) {
    using enum SettingType::Kind;
    const auto below = [&](size_t end) { return std::uniform_int_distribution<size_t>(0, end - 1)(random); };
    const auto digit = [&] { return std::to_string(1 + below(9)); };
    if (!setting.type.words.empty() && (setting.type.unit.empty() || below(2) == 0)) {
        return setting.word(below(setting.words().size()));
    }
    switch (setting.type.kind) {
        case Flag:
        case Switch:
            return below(2) == 0 ? "on" : "off";
        case Integer:
            return digit();
        case Number: {
            const double low = std::ceil(8 * std::max(setting.type.min, -100.0));
            const double high = std::floor(8 * std::min(setting.type.max, std::max(setting.type.min, 0.0) + 100));
            return std::to_string((low + static_cast<double>(below(static_cast<size_t>(high - low) + 1))) / 8);
        }
        case Color:
            return "#0" + digit() + "fF" + digit() + "a";
        case Point:
        case Direction:
            return "-0." + digit() + ",0," + digit() + "e3";
        case Angles:
            return "-" + digit() + "0.5," + digit();
        case Keyframes:
            return "time=" + digit() + " eye=0,-1.5," + digit();
        case Size:
            return digit() + "x" + digit() + "00";
        case PartColors:
            return "a=b" + digit() + "=#102030";
        case Cuts:
            return "y=" + digit() + "0%";
        default:
            return "/Ørsted \"pump\" $(" + digit() + ")";
    }
}

}  // namespace bindery::test
