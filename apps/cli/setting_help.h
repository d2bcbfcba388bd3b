#pragma once

// How a setting appears in the help.

#include <bindery/settings.h>

#include <algorithm>

#include "common/text.h"

namespace bindery::app {

/// By SettingGroup.
inline constexpr auto group_headings = std::to_array<const char*>({
    "Loading",
    "Model",
    "Pose",
    "Parts (by name, with all below them; * is any text; each may be repeated)",
    "Camera (without these, the model is framed)",
    "Lens and framing",
    "Picture",
    "Light",
    "Technical drawing",
    "Section (--section may be repeated)",
    "Path tracing",
    "Files",
    "Sequence (to OUT-####.png, an animated OUT.webp, or OUT.mp4 or .webm; it plays --animation)",
    "Views (without these, one picture as `render` draws it)",
    "Device (a forced path never falls back)",
});

/// What follows an option's name in the help, such as "auto|FACTOR".
inline std::string placeholder_of(const SettingType& type) {
    std::string words(type.kind == SettingType::Kind::Switch ? "on|off" : type.words);
    if (type.kind == SettingType::Kind::WordSet) {
        std::ranges::replace(words, '|', ',');
    }
    return words + (words.empty() || type.unit.empty() ? "" : "|") + std::string(type.unit);
}

/// The help, with the default in parentheses where that is a value which could be given.
inline std::string help_of(const Setting& setting) {
    const SettingValue standard = setting.default_value();
    const std::vector<std::string> texts = setting.texts(standard);
    if (standard == SettingValue(true) && setting.type.kind == SettingType::Kind::Flag) {
        return std::string(setting.help) + " (on, unless --no-" + std::string(setting.name) + ")";
    }
    const bool is_shown = !texts.empty() && setting.parse(standard) && setting.type.kind != SettingType::Kind::Flag;
    const std::string text =
        is_shown && std::holds_alternative<double>(standard) ? significant(std::get<double>(standard)) : "";
    return std::string(setting.help) + (is_shown ? " (" + (text.empty() ? texts[0] : text) + ")" : "");
}

}  // namespace bindery::app
