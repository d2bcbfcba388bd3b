// Settings as Python's values.

#include "module.h"

namespace bindery::python {
namespace {

SettingValue to_setting_value(nb::handle source) {
    if (source.is_none()) {
        return {};
    }
    if (nb::isinstance<nb::bool_>(source)) {
        return nb::cast<bool>(source);
    }
    if (nb::isinstance<nb::str>(source) || nb::hasattr(source, "__fspath__")) {
        return from_text(nb::module_::import_("os").attr("fsdecode")(source));
    }
    if (!nb::hasattr(source, "__len__")) {
        return nb::cast<double>(nb::float_(source));
    }
    std::vector<double> numbers;
    std::vector<std::string> texts;
    for (const nb::handle item : source) {
        texts.push_back(from_text(nb::str(item)));
        if (!nb::isinstance<nb::str>(item)) {
            numbers.push_back(nb::cast<double>(nb::float_(item)));
        }
    }
    return !numbers.empty() && numbers.size() == texts.size() ? SettingValue(numbers) : texts;
}

nb::object from_setting_value(const Setting& setting, const SettingValue& value) {
    using enum SettingType::Kind;
    const SettingType::Kind kind = setting.type.kind;
    const auto number = [&](double each) -> nb::object {
        const bool is_whole = kind == Integer || kind == Word || kind == Color || kind == Size;
        return is_whole ? nb::cast(static_cast<int64_t>(each)) : nb::cast(each);
    };
    if (const auto* numbers = std::get_if<std::vector<double>>(&value)) {
        nb::list items;
        std::ranges::for_each(*numbers, [&](double each) { items.append(number(each)); });
        return nb::tuple(items);
    }
    if (const auto* texts = std::get_if<std::vector<std::string>>(&value)) {
        return nb::tuple(write(*texts));
    }
    if (const auto* text = std::get_if<std::string>(&value)) {
        return to_text(*text);
    }
    if (const auto* flag = std::get_if<bool>(&value)) {
        return nb::cast(*flag);
    }
    return std::holds_alternative<double>(value) ? number(std::get<double>(value)) : nb::none();
}

using SettingsDict = nb::typed<nb::dict, nb::str, nb::any>;

SettingsDict from_settings(const Settings& settings) {
    SettingsDict values;
    for (const auto& [setting, value] : settings.values()) {
        std::string key(setting->name);
        std::ranges::replace(key, '-', '_');
        values[key.c_str()] = from_setting_value(*setting, value);
    }
    return values;
}

}  // namespace

Settings to_settings(const nb::dict& values) {
    Settings found;
    for (const auto& [key, value] : values) {
        std::string name = from_text(key);
        std::ranges::replace(name, '_', '-');
        const size_t others = found.values().size();
        found.set(name, Setting::find(name).checked(to_setting_value(value), from_text(key)));
        if (found.values().size() <= others) {
            refuse(from_text(key) + " cannot go with one of the other settings; expected one way to place the camera");
        }
    }
    return found;
}

Request request_with(const char* name, const std::string& word, const char* shown_name) {
    Request request;
    const Setting& setting = Setting::find(name);
    setting.set(request, setting.checked(word, shown_name));
    return request;
}

// The dataclass has checked the types, and the renderer checks the ranges.
void read_look(nb::handle source, Look& look) {
    Request request{.look = look};
    for (const Setting& setting : Setting::all()) {
        std::string_view path = setting.field.member;
        if (!path.starts_with("look.")) {
            continue;
        }
        nb::object held = nb::borrow(source);
        for (size_t dot = path.find('.'); dot != std::string_view::npos && !held.is_none(); dot = path.find('.')) {
            path.remove_prefix(dot + 1);
            held = held.attr(std::string(path.substr(0, path.find('.'))).c_str());
        }
        SettingValue value = to_setting_value(held);
        if (auto* number = std::get_if<double>(&value)) {
            *number /= setting.scale();  // A Look has radians, as the library's does.
        } else if (setting.type.kind == SettingType::Kind::Angles && !held.is_none()) {
            std::ranges::for_each(std::get<std::vector<double>>(value),
                                  [&](double& angle) { angle /= setting.scale(); });
        }
        setting.set(request, value);
    }
    look = request.look;
    const nb::object environment = source.attr("environment");
    if (nb::isinstance<Environment>(environment)) {
        look.environment = nb::cast<Environment>(environment);
    } else {
        look.environment = request_with("env", from_text(environment), "environment").look.environment;
    }
}

void bind_settings(nb::module_& module) {
    module.def(
        "check_settings", [](const SettingsDict& values) { return from_settings(to_settings(values)); }, "values"_a);
    module.def("load_settings", [](const Path& path) { return from_settings(Settings::load(path)); }, "path"_a);
    module.def(
        "save_settings", [](const Path& path, const SettingsDict& values) { to_settings(values).save(path); }, "path"_a,
        "values"_a);
}

}  // namespace bindery::python
