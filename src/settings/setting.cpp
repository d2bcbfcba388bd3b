// Checks and writes the values of one setting.

#include <bindery/settings.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "asset/json/json.h"
#include "base/text.h"
#include "settings/cuts.h"
#include "settings/keyframes.h"
#include "settings/text.h"

namespace bindery {
namespace settings {
namespace {

using Parsed = std::optional<SettingValue>;

bool lists(std::string_view names, std::string_view name) {
    return !name.empty() && std::ranges::count(split(names, '|'), name) > 0;
}

bool is_in_range(const SettingType& type, double number) {
    const bool is_fraction = number != std::floor(number);
    return number >= type.min && number <= type.max && (type.kind == SettingType::Kind::Number || !is_fraction);
}

/// Any value, as a command line would have it.
std::string as_text(const SettingValue& value, char separator = ',') {
    std::string joined;
    const auto append = [&](const std::string& item) { joined += joined.empty() ? item : separator + item; };
    if (const auto* flag = std::get_if<bool>(&value)) {
        append(*flag ? "on" : "off");
    } else if (const auto* number = std::get_if<double>(&value)) {
        append(number_text(*number));
    } else if (const auto* words = std::get_if<std::string>(&value)) {
        append(*words);
    } else if (const auto* numbers = std::get_if<std::vector<double>>(&value)) {
        std::ranges::for_each(*numbers, append, number_text);
    } else if (const auto* items = std::get_if<std::vector<std::string>>(&value)) {
        std::ranges::for_each(*items, append);
    }
    return joined;
}

Parsed parse_vector(const SettingType& type, const SettingValue& given) {
    using enum SettingType::Kind;
    if (type.kind == Color && std::holds_alternative<std::string>(given)) {
        const auto color = parse_color(std::get<std::string>(given));
        return color ? Parsed(std::vector<double>(color->begin(), color->end())) : std::nullopt;
    }
    const char separator = type.kind == Size ? 'x' : ',';
    const std::vector<double> numbers =
        parse_numbers(as_text(given, separator), separator).value_or(std::vector<double>());
    if (type.kind == Angles) {
        const bool fits =
            numbers.size() == 2 && std::abs(numbers[0]) <= 360 && numbers[1] >= type.min && numbers[1] <= type.max;
        return fits ? Parsed(numbers) : std::nullopt;
    }
    const SettingType range = type.kind == Color ? SettingType{Number, "", 0, 255} : type;
    const bool fits = type.kind == Point || type.kind == Direction ||
                      std::ranges::all_of(numbers, [&](double number) { return is_in_range(range, number); });
    const bool is_zero = type.kind == Direction && numbers == std::vector(3, 0.0);
    return numbers.size() == (type.kind == Size ? 2 : 3) && fits && !is_zero ? Parsed(numbers) : std::nullopt;
}

Parsed parse_list(const SettingType& type, const SettingValue& given) {
    using enum SettingType::Kind;
    std::vector<std::string> items;
    if (const auto* list = std::get_if<std::vector<std::string>>(&given)) {
        items = *list;
    } else if (const auto* words = std::get_if<std::string>(&given)) {
        const std::vector<std::string_view> parts =
            type.kind == WordSet ? split(*words, ',') : std::vector<std::string_view>{*words};
        items.assign(parts.begin(), parts.end());
    } else {
        return {};
    }
    const auto is_valid = [&](const std::string& item) {
        return type.kind == WordSet                   ? lists(type.words, item)
               : type.kind == PartColors              ? parse_part_color(item).has_value()
               : type.kind == SettingType::Kind::Cuts ? parse_cuts(item).has_value()
               : type.kind == Keyframes               ? parse_keyframe(item).has_value()
                                                      : !item.empty();
    };
    return std::ranges::all_of(items, is_valid) ? Parsed(items) : std::nullopt;
}

/// `scale` is for a range in the field's own unit.
std::string describe_range(const SettingType& type, double scale = 1.0) {
    const auto bound = [&](double number) {
        return scale == 1.0 ? number_text(number) : text("{:.4g}", number * scale);
    };
    std::string noun = type.kind == SettingType::Kind::Number ? "a number" : "a whole number";
    if (type.min < -UINT16_MAX) {
        return noun;
    }
    const bool excludes_zero = type.min > 0 && type.min <= 1e-6;
    const std::string start = noun + (excludes_zero ? " above 0" : " from " + bound(type.min));
    return type.max >= 1e9 ? start : start + (excludes_zero ? ", and at most " : " to ") + bound(type.max);
}

}  // namespace
}  // namespace settings

const Setting& Setting::find(std::string_view name) {
    const auto found = std::ranges::find(all(), name, &Setting::name);
    if (found == all().end()) {
        fail(ErrorCode::InvalidArgument, "there is no setting {}", asset::quote(name));
    }
    return *found;
}

std::optional<SettingValue> Setting::parse(const SettingValue& given) const {
    using enum SettingType::Kind;
    using settings::Parsed;
    if (std::holds_alternative<std::monostate>(given)) {
        return given;
    }
    if (is_list() || type.kind == WordSet) {
        return settings::parse_list(type, given);
    }
    const std::string words = settings::as_text(given);
    const std::optional<double> number =
        type.unit == "SHARE" ? settings::parse_share(words) : settings::parse_number(words);
    if (settings::lists(type.words, words)) {
        return number ? SettingValue(*number) : words;
    }
    switch (type.kind) {
        case Flag:
        case Switch:
            return settings::lists("on|true|off|false", words) ? Parsed(settings::lists("on|true", words))
                                                               : std::nullopt;
        case Integer:
        case Number:
            return number && settings::is_in_range(type, *number) ? Parsed(*number) : std::nullopt;
        case Name:
        case Path: {
            const bool is_text = std::holds_alternative<std::string>(given) || (type.kind == Name && number);
            return is_text && !words.empty() && words.find('\0') == std::string::npos ? Parsed(words) : std::nullopt;
        }
        case Word:
            // The format is often written as its extension.
            return words == "jpg" ? parse(std::string("jpeg")) : std::nullopt;
        default:
            return settings::parse_vector(type, given);
    }
}

SettingValue Setting::checked(const SettingValue& given, std::string_view shown_name) const {
    const std::optional<SettingValue> value = parse(given);
    if (!value) {
        fail(ErrorCode::InvalidArgument, "{} is {}; expected {}", shown_name, asset::quote(settings::as_text(given)),
             expected());
    }
    return *value;
}

std::string Setting::expected() const {
    using enum SettingType::Kind;
    std::string listed;
    for (const std::string_view each : words()) {
        listed.append(listed.empty() ? "" : ", ").append(each);
    }
    const std::string or_else = listed.empty() ? "" : listed + " or ";
    switch (type.kind) {
        case Flag:
            return "true or false";
        case Switch:
            return "on or off";
        case Integer:
        case Number:
            return or_else + settings::describe_range(type);
        case Word:
            return "one of " + listed;
        case WordSet:
            return "some of " + listed;
        case Color:
            return or_else + "a colour such as '#ff8000'";
        case Point:
            return "three numbers, such as 0,1.5,-4";
        case Direction:
            return "a direction, such as 0,0,1";
        case Angles:
            return text("an azimuth within 360 degrees of 0 and an elevation from {} to {}, such as -35,40", type.min,
                        type.max);
        case Keyframes:
            return "a keyframe such as 'time=2 eye=0,1,4', which may go on with ' target=0,1,0' and ' fov=40'";
        case Size:
            return "WxH, each " + settings::describe_range(type);
        case Name:
            return "a name or an index";
        case Path:
            return or_else + "a path";
        case Patterns:
            return "a node's name, in which * is any text";
        case PartColors:
            return "PATTERN=#rrggbb";
        case Cuts:
            break;
    }
    return "a cut such as y=2, y=2:, y=1:2, y=40%, box=0,0,0:4,3,4 or plane=0,2,0:1,1,0";
}

std::vector<std::string> Setting::texts(const SettingValue& value) const {
    if (const auto* items = std::get_if<std::vector<std::string>>(&value);
        items != nullptr && (is_list() || items->empty())) {
        return *items;
    }
    if (const auto* rgb = std::get_if<std::vector<double>>(&value);
        rgb != nullptr && type.kind == SettingType::Kind::Color) {
        const auto byte = [&](size_t i) { return static_cast<uint8_t>((*rgb)[i]); };
        return {settings::color_text({byte(0), byte(1), byte(2)})};
    }
    const bool is_absent = std::holds_alternative<std::monostate>(value);
    return {is_absent ? 0U : 1U, settings::as_text(value, type.kind == SettingType::Kind::Size ? 'x' : ',')};
}

void Setting::set(Request& request, const SettingValue& value) const {
    field.set(*this, request, std::holds_alternative<std::monostate>(value) ? default_value() : value);
}

SettingValue Setting::default_value() const {
    return get(Request());
}

std::vector<std::string_view> Setting::words() const {
    return type.words.empty() ? std::vector<std::string_view>() : settings::split(type.words, '|');
}

std::string Setting::property() const {
    std::string camel(details.property.empty() ? name : details.property);
    for (size_t dash = camel.find('-'); dash != std::string::npos; dash = camel.find('-')) {
        camel.replace(dash, 2, 1, static_cast<char>(camel[dash + 1] - 'a' + 'A'));
    }
    return camel;
}

double Setting::scale() const {
    const bool is_angle = type.unit == "DEGREES" || type.kind == SettingType::Kind::Angles;
    return is_angle ? std::numbers::pi / 180 : type.unit == "MB" ? 1024.0 * 1024.0 : 1.0;
}

bool Setting::has_effect(const Request& request) const {
    const auto is_on = [&](std::string_view other) {
        const SettingValue value = find(other).get(request);
        return std::holds_alternative<bool>(value) ? std::get<bool>(value) : value != find(other).default_value();
    };
    return details.needs.empty() || std::ranges::any_of(settings::split(details.needs, '|'), is_on);
}

bool Setting::conflicts_with(const Setting& other) const {
    return settings::lists(details.excludes, other.name) || settings::lists(other.details.excludes, name);
}

void check_ranges(const Look& look) {
    const Request request{.look = look};
    for (const Setting& setting : Setting::all()) {
        if (setting.type.max == 0 || !setting.field.member.starts_with("look.")) {
            continue;
        }
        const SettingValue value = setting.get(request);
        const auto* number = std::get_if<double>(&value);
        if (number != nullptr && !settings::is_in_range(setting.type, *number) && value != setting.default_value()) {
            fail(ErrorCode::InvalidArgument, "{} is {:.7g}; expected {}", setting.field.member,
                 *number * setting.scale(), settings::describe_range(setting.type, setting.scale()));
        }
        if (setting.type.kind == SettingType::Kind::Angles && !setting.parse(value)) {
            fail(ErrorCode::InvalidArgument, "{} is {} in degrees; expected {}", setting.field.member,
                 settings::as_text(value), setting.expected());
        }
    }
}

}  // namespace bindery
