#include "shell/setting_controls.h"

#include <bindery/parts.h>

#include "common/text.h"

namespace bindery::app {
namespace {

/// The new value, if the user changed it.
using Edit = std::optional<SettingValue>;

/// A menu of the setting's words, and then `other` for any other value. Returns the index of what was chosen.
std::optional<size_t> draw_words(const Setting& setting, const SettingValue& value, const char* other) {
    const std::vector<std::string_view> words = setting.words();
    const std::vector<std::string> texts = setting.texts(value);
    const bool is_word = !texts.empty() && std::ranges::count(words, texts[0]) > 0;
    ui::label(std::string(setting.details.label).c_str());
    return ui::menu("words", is_word ? texts[0] : other, words.size() + (*other == '\0' ? 0 : 1),
                    [&](size_t i) { return i < words.size() ? setting.word(i) : other; });
}

Edit draw_color(const Setting& setting, const SettingValue& value) {
    const bool has_words = !setting.type.words.empty();
    if (const std::optional<size_t> chosen = has_words ? draw_words(setting, value, "colour") : std::nullopt) {
        return *chosen < setting.words().size() ? setting.word(*chosen) : "#ffffff";
    }
    const auto* numbers = std::get_if<std::vector<double>>(&value);
    if (numbers == nullptr) {
        return {};
    }
    Rgb rgb{};
    std::ranges::transform(*numbers, rgb.begin(), [](double byte) { return static_cast<uint8_t>(byte); });
    const std::string label(has_words ? "Colour" : setting.details.label);
    return ui::color(label.c_str(), rgb) ? Edit(std::vector<double>(rgb.begin(), rgb.end())) : std::nullopt;
}

Edit draw_powers_of_two(const Setting& setting, const SettingValue& value) {
    const auto [low, high] = setting.slider_range();
    const auto entry = [low](size_t i) { return i == 0 ? SettingValue() : std::ldexp(low, static_cast<int>(i) - 1); };
    const auto text = [&](const SettingValue& each) {
        const auto* number = std::get_if<double>(&each);
        const char* unit = setting.type.unit == "MB" ? " MB" : "";
        return number != nullptr && *number > 0 ? significant(*number) + unit : std::string(setting.details.off);
    };
    ui::label(std::string(setting.details.label).c_str());
    const auto count = static_cast<size_t>(std::log2(high / low)) + 2;
    const std::optional<size_t> chosen =
        ui::menu("powers", text(value), count, [&](size_t i) { return text(entry(i)); });
    return chosen ? Edit(entry(*chosen)) : std::nullopt;
}

/// `automatic` is the number that the setting's word, if it has one, stands for at present.
Edit draw_slider(const Setting& setting, const SettingValue& value, double automatic) {
    const auto [low, high] = setting.slider_range();
    const bool is_integer = setting.type.kind == SettingType::Kind::Integer;
    const bool is_logarithmic = low > 0 && high > 1000 * low;
    const auto position = [&](double number) {
        return static_cast<float>(is_logarithmic ? std::log2(number) : number);
    };
    const std::string_view unit = setting.type.unit;
    const char* format = is_logarithmic      ? "%+.1f EV"
                         : is_integer        ? "%.0f"
                         : unit == "KELVIN"  ? "%.0f K"
                         : unit == "DEGREES" ? "%.3g°"
                         : unit == "PIXELS"  ? "%.1f px"
                                             : "%.2f";
    bool is_automatic = !std::holds_alternative<double>(value);
    const double number = is_automatic ? automatic : std::get<double>(value);
    const std::string distance = significant(number, 3);
    format = unit == "DISTANCE" ? distance.c_str() : format;
    Edit edit;
    if (float at = position(number);
        ui::slider(std::string(setting.details.label).c_str(), at, position(low), position(high), format)) {
        // Rounded, so that a saved view is easy to read.
        edit = significant(is_logarithmic ? std::exp2(at) : is_integer ? std::round(at) : at, 3);
    }
    if (!setting.type.words.empty() && ui::check("Automatic", is_automatic)) {
        edit = is_automatic ? SettingValue(setting.word(0)) : number;
    }
    return edit;
}

/// A checkbox for whether they are given, and a slider for each.
Edit draw_angles(const Setting& setting, const SettingValue& value) {
    const auto* given = std::get_if<std::vector<double>>(&value);
    if (bool is_on = given != nullptr; ui::check(std::string(setting.details.label).c_str(), is_on)) {
        return is_on ? SettingValue(std::vector<double>{-35, 40}) : SettingValue();
    }
    if (given == nullptr) {
        return {};
    }
    Vec2 angles((*given)[0], (*given)[1]);
    bool has_moved = ui::slider("Azimuth", angles.x, -180, 180, "%.0f°");
    has_moved |= ui::slider("Elevation", angles.y, 0, 90, "%.0f°");
    return has_moved ? Edit(std::vector<double>{std::round(angles.x), std::round(angles.y)}) : std::nullopt;
}

/// Its words, the file that was opened last, and an entry that asks for another.
Edit draw_path(const Setting& setting, const SettingValue& value, Host& host, const std::filesystem::path& file) {
    const std::vector<std::string_view> words = setting.words();
    std::vector<std::filesystem::path> entries(words.begin(), words.end());
    if (!file.empty()) {
        entries.push_back(file);
    }
    const std::vector<std::string> texts = setting.texts(value);
    ui::label(std::string(setting.details.label).c_str());
    const std::optional<size_t> chosen = ui::menu(
        "paths", texts.empty() ? "its own" : std::filesystem::path(texts[0]).filename().string(), entries.size() + 1,
        [&](size_t i) { return i < entries.size() ? entries[i].filename().string() : "from a file..."; });
    host.wants_file |= chosen == entries.size();
    return chosen && *chosen < entries.size() ? Edit(entries[*chosen].string()) : std::nullopt;
}

Edit draw_control(const Setting& setting, const SettingValue& value, Host& host, const std::filesystem::path& file) {
    using enum SettingType::Kind;
    switch (setting.type.kind) {
        case Flag:
        case Switch: {
            bool is_on = std::get<bool>(value);
            return ui::check(std::string(setting.details.label).c_str(), is_on) ? Edit(is_on) : std::nullopt;
        }
        case Color:
            return draw_color(setting, value);
        case Angles:
            return draw_angles(setting, value);
        case Integer:
        case Number: {
            const double automatic = setting.name == "focus" ? host.viewport().focus() : host.viewport().exposure();
            return setting.details.off.empty() ? draw_slider(setting, value, automatic)
                                               : draw_powers_of_two(setting, value);
        }
        case Path:
            return draw_path(setting, value, host, file);
        default: {
            const std::optional<size_t> chosen = draw_words(setting, value, "");
            return chosen ? Edit(setting.word(*chosen)) : std::nullopt;
        }
    }
}

}  // namespace

Settings draw_setting_controls(SettingGroup group, const Request& shown, Host& host,
                               const std::filesystem::path& panorama) {
    Settings changes;
    for (const Setting& setting : Setting::all()) {
        if (setting.group != group || setting.details.label.empty() || !setting.has_effect(shown)) {
            continue;
        }
        ImGui::PushID(&setting);
        if (const Edit edit = draw_control(setting, setting.get(shown), host, panorama)) {
            changes.set(setting.name, *edit);
        }
        ui::hint(setting.help);
        ImGui::PopID();
    }
    return changes;
}

}  // namespace bindery::app
