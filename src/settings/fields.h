#pragma once

// Converts between a setting's value and the C++ type of its field.

#include <bindery/settings.h>

#include <algorithm>
#include <cmath>

#include "settings/cuts.h"

namespace bindery::settings {

using Numbers = std::vector<double>;
using Texts = std::vector<std::string>;

/// The number in the setting's unit that has the fewest decimals, of those that give this float.
inline double shortest_in_unit(const Setting& setting, float stored) {
    const double exact = stored / setting.scale();
    for (int decimals = 0; decimals < 12; ++decimals) {
        const double steps = std::pow(10.0, decimals);
        if (const double rounded = std::round(exact * steps) / steps;
            static_cast<float>(rounded * setting.scale()) == stored) {
            return rounded;
        }
    }
    return exact;
}

/// The flags of a set of words, in the order of the words.
template <class Set>
    requires std::is_same_v<std::remove_const_t<Set>, AovSet>
auto members_of(Set& aovs) {
    return std::array{&aovs.depth,  &aovs.normal,   &aovs.albedo,        &aovs.id,
                      &aovs.object, &aovs.position, &aovs.camera_normal, &aovs.flow};
}

template <class Set>
    requires std::is_same_v<std::remove_const_t<Set>, LabelFormats>
auto members_of(Set& formats) {
    return std::array{&formats.coco, &formats.bop};
}

template <class T>
SettingValue read(const Setting& setting, const T& field) {
    if constexpr (requires { field.has_value(); }) {
        // An optional number's word, such as "auto", stands for its absence.
        const bool has_word = setting.type.kind == SettingType::Kind::Number && !setting.type.words.empty();
        return field ? read(setting, *field) : has_word ? SettingValue(setting.word(0)) : SettingValue();
    } else if constexpr (std::is_enum_v<T>) {
        return setting.word(field);
    } else if constexpr (std::is_same_v<T, bool>) {
        return setting.type.kind == SettingType::Kind::Word ? SettingValue(setting.word(field)) : SettingValue(field);
    } else if constexpr (std::is_same_v<T, float>) {
        return shortest_in_unit(setting, field);
    } else if constexpr (std::is_arithmetic_v<T>) {
        return static_cast<double>(field) / setting.scale();
    } else if constexpr (std::is_same_v<T, Vec2>) {
        return Numbers{shortest_in_unit(setting, field.x), shortest_in_unit(setting, field.y)};
    } else if constexpr (std::is_same_v<T, Size>) {
        return Numbers{static_cast<double>(field.width), static_cast<double>(field.height)};
    } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
        return field.empty() ? SettingValue() : field.string();
    } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, Texts>) {
        return field;
    } else if constexpr (requires { members_of(field); }) {
        Texts wanted;
        for (size_t i = 0; const bool* is_wanted : members_of(field)) {
            wanted.insert(wanted.end(), *is_wanted ? 1 : 0, setting.word(i++));
        }
        return wanted;
    } else {
        return Numbers{static_cast<double>(field[0]), static_cast<double>(field[1]), static_cast<double>(field[2])};
    }
}

template <class T>
void write(const Setting& setting, T& field, const SettingValue& value) {
    const auto* word = std::get_if<std::string>(&value);
    if (std::holds_alternative<std::monostate>(value)) {
        field = T{};
    } else if constexpr (requires { field.has_value(); }) {
        if (word != nullptr && setting.type.kind == SettingType::Kind::Number) {
            field.reset();
        } else {
            write(setting, field.emplace(), value);
        }
    } else if constexpr (std::is_enum_v<T> || std::is_same_v<T, bool>) {
        const std::vector<std::string_view> words = setting.words();
        field = static_cast<T>(word ? std::ranges::find(words, *word) - words.begin() : std::get<bool>(value));
    } else if constexpr (std::is_arithmetic_v<T>) {
        field = static_cast<T>(std::get<double>(value) * setting.scale());
    } else if constexpr (std::is_same_v<T, Vec2>) {
        field = glm::dvec2(std::get<Numbers>(value)[0], std::get<Numbers>(value)[1]) * setting.scale();
    } else if constexpr (std::is_same_v<T, Size>) {
        const auto& sides = std::get<Numbers>(value);
        field = {static_cast<uint32_t>(sides[0]), static_cast<uint32_t>(sides[1])};
    } else if constexpr (std::is_same_v<T, std::filesystem::path> || std::is_same_v<T, std::string>) {
        field = *word;
    } else if constexpr (std::is_same_v<T, Texts>) {
        field = std::get<Texts>(value);
    } else if constexpr (requires { members_of(field); }) {
        for (size_t i = 0; bool* is_wanted : members_of(field)) {
            *is_wanted = std::ranges::count(std::get<Texts>(value), setting.word(i++)) > 0;
        }
    } else {
        for (int i = 0; i < 3; ++i) {
            field[i] = static_cast<typename T::value_type>(std::get<Numbers>(value)[i]);
        }
    }
}

// These three settings have two members each.

inline constexpr SettingField environment_field{
    "panorama",
    [](const Setting& setting, const Request& request) {
        const Environment& light = request.look.environment;
        return request.panorama.empty() && !light.image() ? setting.word(light.kind())
                                                          : read(setting, request.panorama);
    },
    [](const Setting&, Request& request, const SettingValue& value) {
        const auto& name = std::get<std::string>(value);
        const bool is_file = name != "studio" && name != "sky" && name != "none";
        request.panorama = is_file ? name : "";
        if (!is_file) {
            request.look.environment = name == "studio" ? Environment::studio()
                                       : name == "sky"  ? Environment::sky()
                                                        : Environment::none();
        }
    }};

inline constexpr SettingField background_field{"look.background",
                                               [](const Setting& setting, const Request& request) {
                                                   const Look& look = request.look;
                                                   return look.background == Background::Color
                                                              ? read(setting, look.background_color)
                                                              : read(setting, look.background);
                                               },
                                               [](const Setting& setting, Request& request, const SettingValue& value) {
                                                   if (std::holds_alternative<Numbers>(value)) {
                                                       request.look.background = Background::Color;
                                                       write(setting, request.look.background_color, value);
                                                   } else {
                                                       write(setting, request.look.background, value);
                                                   }
                                               }};

inline constexpr SettingField cuts_field{"cuts",
                                         [](const Setting&, const Request& request) {
                                             Texts cuts = request.cuts;
                                             std::ranges::transform(request.look.section.planes,
                                                                    std::back_inserter(cuts), cut_text);
                                             return SettingValue(cuts);
                                         },
                                         [](const Setting& setting, Request& request, const SettingValue& value) {
                                             request.look.section.planes.clear();
                                             write(setting, request.cuts, value);
                                         }};

}  // namespace bindery::settings
